import type { FailureCause, SyncFailure } from "@/core/flow/engine-status";
import type { PlannedChange } from "@/core/plan/types";
import { getOrCreate, groupBy, sortedUnique } from "@/core/util/collections";
import { backoffMs } from "../timing";

const RETRY = { firstMs: 50, maxMs: 15_000 };
/** A conflict usually means that a watch is a moment behind, so this many in a row are not reported. */
const QUIET_TRIES = 5;

export interface Trouble {
  cause: FailureCause;
  reason: string;
  /** It may well pass by itself, and is reported only if it lasts. */
  passing?: boolean;
  /** The change itself is sound and cannot be made, so the next best write may be. */
  allowsInstead?: boolean;
}

type Subject = Pick<PlannedChange, "cluster" | "kind" | "name" | "action">;

interface Setback extends Trouble, Subject {
  tries: number;
  /** When the change may be tried again. */
  until: number;
  timer?: NodeJS.Timeout;
  /** A removal has made room, which a quota may take a moment to count. */
  hasRoom?: boolean;
  /** It was not tried, as it would only repeat a write. */
  withheld?: boolean;
}

const idOf = ({ cluster, kind, name, action, via }: PlannedChange) =>
  `${cluster} ${kind} ${name} ${via} ${action === "delete"}`;

const isReported = ({ passing, hasRoom, tries }: Setback) => !(passing || hasRoom) || tries > QUIET_TRIES;

/** The changes that could not be made. Each has a back-off of its own, so that it holds up no other. */
export class Setbacks {
  private readonly services = new Map<string, Map<string, Setback>>();

  constructor(private readonly onDue: (service: string) => void) {}

  of = (service: string, change: PlannedChange): Trouble | undefined => this.services.get(service)?.get(idOf(change));

  isDue(service: string, change: PlannedChange): boolean {
    const setback = this.services.get(service)?.get(idOf(change));
    return !setback || setback.withheld === true || setback.until <= Date.now();
  }

  /** Returns whether the failure is one to report. */
  fail(service: string, change: PlannedChange, trouble: Trouble): boolean {
    const { tries = 0, hasRoom } = this.services.get(service)?.get(idOf(change)) ?? {};
    const until = Date.now() + backoffMs(tries + 1, RETRY);
    return isReported(this.set(service, change, { ...trouble, hasRoom, tries: tries + 1, until }));
  }

  /** Returns whether it was not withheld before. Whoever withholds a change also decides when it is due. */
  withhold(service: string, change: PlannedChange, trouble: Trouble, until: number): boolean {
    const isNew = !this.services.get(service)?.get(idOf(change))?.withheld;
    this.set(service, change, { ...trouble, tries: 0, until, withheld: true });
    return isNew;
  }

  succeed(service: string, change: PlannedChange): void {
    this.drop(service, (id) => id === idOf(change));
    if (change.action !== "delete") return;
    for (const setback of this.services.get(service)?.values() ?? []) {
      const { cluster, kind, cause, action } = setback;
      if (cluster === change.cluster && kind === change.kind && cause === "refused" && action === "create")
        Object.assign(setback, { tries: 0, until: 0, hasRoom: true });
    }
  }

  /** A setback ends when the plan no longer has its change. */
  retain(service: string, changes: PlannedChange[]): void {
    if (!this.services.has(service)) return;
    const planned = new Set(changes.flatMap((change) => [change, change.instead ?? change]).map(idOf));
    this.drop(service, (id) => !planned.has(id));
  }

  /** One failure for each cluster, kind and cause, with the reason of its oldest setback. */
  failuresOf(service: string): Map<string, Omit<SyncFailure, "since">> {
    const reported = [...(this.services.get(service)?.values() ?? [])].filter(isReported);
    const groups = groupBy(reported, ({ cluster, kind, cause }) => `${cluster} ${kind} ${cause}`);
    return new Map(
      [...groups].map(([id, group]) => {
        const [{ cluster, cause, reason }] = group;
        return [id, { cluster, cause, reason, names: sortedUnique(group.map(({ name }) => name)) }];
      }),
    );
  }

  private set(service: string, change: PlannedChange, state: Omit<Setback, keyof Subject>): Setback {
    const setbacks = getOrCreate(this.services, service, () => new Map<string, Setback>());
    const { cluster, kind, name, action } = change;
    clearTimeout(setbacks.get(idOf(change))?.timer);
    const setback: Setback = { ...state, cluster, kind, name, action };
    // A timer may fire a little before the clock shows its time.
    const arm = () => {
      setback.timer = setTimeout(
        () => (setback.until > Date.now() ? arm() : this.onDue(service)),
        setback.until - Date.now(),
      ).unref();
    };
    if (state.until < Infinity) arm();
    setbacks.set(idOf(change), setback);
    return setback;
  }

  private drop(service: string, isOver: (id: string) => boolean): void {
    const setbacks = this.services.get(service);
    for (const [id, { timer }] of setbacks ?? []) {
      if (!isOver(id)) continue;
      clearTimeout(timer);
      setbacks?.delete(id);
    }
    if (setbacks?.size === 0) this.services.delete(service);
  }
}
