import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import type { PlannedChange } from "@/core/plan/types";
import { isExpected, statusOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { logIfUnexpected } from "../unexpected";
import { applyWrite, targetOf } from "./apply";
import { Repeats } from "./repeats";
import { Setbacks, type Trouble } from "./setbacks";

export const INTERNAL_ERROR = "The engine met an internal error, and will try again. Its log has the details.";

const MAX_SHOWN_DIFFERENCES = 4;

interface Handlers {
  mayMake(change: PlannedChange): boolean;
  signal(): AbortSignal;
  onDue(service: string): void;
  onWritten(service: string, change: PlannedChange): void;
  onFailed(change: PlannedChange): void;
}

const topicOf = (service: string) => serviceTopic(parseServiceKey(service));

function describeRepeat(cause: "altered" | "contested", { kind, name, added, removed }: PlannedChange): string {
  const shown = (lines: string[]) => `"${lines.slice(0, MAX_SHOWN_DIFFERENCES).join('", "')}"`;
  const differences = [removed.length > 0 && `has ${shown(removed)}`, added.length > 0 && `lacks ${shown(added)}`];
  const how = differences.filter(Boolean).join(" and ");
  return cause === "altered"
    ? `The apiserver accepted ${kind} ${name} and altered it${how && `: it ${how}`}. The write is not repeated.`
    : `Something keeps undoing the writes to ${kind} ${name}, so they are repeated less and less often.`;
}

/** Makes planned changes one by one, and knows which of them to leave for now. */
export class Writer {
  readonly setbacks: Setbacks;
  private readonly repeats = new Repeats();

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly handlers: Handlers,
  ) {
    this.setbacks = new Setbacks(handlers.onDue);
  }

  /** The changes to try now. For one that cannot be made, that may be the next best write. */
  due(service: string, changes: PlannedChange[]): PlannedChange[] {
    return changes
      .filter(({ waits }) => !waits)
      .flatMap((change) =>
        change.instead && this.setbacks.of(service, change)?.allowsInstead ? [change.instead, change] : change,
      )
      .filter((change) => this.handlers.mayMake(change) && this.isDue(service, change));
  }

  /** Throws only if the apiserver asks for fewer requests, which concerns every write to it. */
  async make(service: string, change: PlannedChange): Promise<void> {
    const { fleet, handlers } = this;
    const mayWrite = () => handlers.mayMake(change);
    try {
      const occasion = { fleet, topic: topicOf(service), signal: handlers.signal(), mayWrite };
      const result = await applyWrite(occasion, change.write);
      if (!result) return;
      this.repeats.record(service, change.write, result.stored);
      this.setbacks.succeed(service, change);
      handlers.onWritten(service, change);
    } catch (error) {
      this.failWith(service, change, error);
      if (statusOf(error) === 429) throw error;
      const [instead] = this.due(service, [change]);
      if (instead && instead === change.instead) await this.make(service, instead);
    }
  }

  failWith(service: string, change: PlannedChange, error: unknown): void {
    logIfUnexpected(`syncing ${topicOf(service)}`, error);
    const passing = statusOf(error) === 409 || statusOf(error) === 429;
    this.fail(
      service,
      change,
      isExpected(error)
        ? { cause: "refused", reason: error.message, passing, allowsInstead: !passing }
        : { cause: "internal", reason: INTERNAL_ERROR },
    );
  }

  fail(service: string, change: PlannedChange, trouble: Trouble): void {
    if (this.setbacks.fail(service, change, trouble)) this.handlers.onFailed(change);
  }

  private isDue(service: string, change: PlannedChange): boolean {
    const { write } = change;
    const objection = this.repeats.objection(service, write, () => targetOf(this.fleet, topicOf(service), write));
    if (!objection) return this.setbacks.isDue(service, change);
    const { cause, until } = objection;
    if (this.setbacks.withhold(service, change, { cause, reason: describeRepeat(cause, change) }, until))
      this.handlers.onFailed(change);
    return false;
  }
}
