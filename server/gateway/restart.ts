import type { Holders } from "@/core/gateway/allocate";
import { groupBy } from "@/core/util/collections";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import type { Recalled } from "./memory";

/** A control plane that answers gets this long, so that a restart does not bring back what has gone since. */
const PATIENCE_MS = 2000;

/** The time from the gateway's start until it knows what to serve, which what it remembers may have to bridge. */
export class Restart {
  private readonly startedAt = performance.now();
  private serving = false;

  constructor(
    private readonly fleet: ConnectedFleet,
    private recalled: Recalled | undefined,
    private readonly log: (line: string) => void,
  ) {}

  /** The remembered ports, if the control plane fails or hangs, so that there is no Lease to wait for. */
  holdersIfCutOff(planned: boolean): Holders | undefined {
    if (!this.recalled || !this.isCutOff(planned)) return undefined;
    return new Map(this.recalled.listeners.map(({ port, service }) => [port, service]));
  }

  /** What to serve while no plan can be made. */
  plans() {
    const { recalled } = this;
    if (!recalled || !(this.serving || this.isCutOff(false))) return undefined;
    if (!this.serving) {
      this.serving = true;
      const [time, seconds] = [new Date(recalled.confirmedAt).toISOString(), Math.round(ageOf(recalled) / 1000)];
      this.log(`Serving remembered state from ${time}, ${seconds} s old, until the control plane can be read.`);
    }
    const byService = groupBy(recalled.listeners, ({ service }) => service);
    return [...byService].map(([service, listeners]) => ({ service, listeners, refusals: [] }));
  }

  /** Undefined unless remembered state is being served. */
  servedAgeMs = () => (this.serving && this.recalled ? ageOf(this.recalled) : undefined);

  /** `why` is logged if remembered state was being served. */
  end(why: string): void {
    if (this.serving) this.log(why);
    this.serving = false;
    this.recalled = undefined;
  }

  private isCutOff(planned: boolean): boolean {
    const problem = this.fleet.hubProblem();
    return problem ? problem.why !== "not-served" : !planned && performance.now() - this.startedAt > PATIENCE_MS;
  }
}

const ageOf = ({ confirmedAt }: Recalled) => Math.max(0, Date.now() - confirmedAt);
