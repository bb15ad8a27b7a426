import type { FleetReader } from "@/core/fleet/reader";
import type { Change } from "@/core/plan/types";
import { Dependencies } from "../fleet/dependencies";
import type { Store } from "../fleet/store";

/** `dueAt` is when a grace next ends, which changes a plan with no change in the fleet. */
type Planner = (reader: FleetReader) => { changes: Change[]; dueAt?: number };

/**
 * Every change that a service's plan has held. An engine can apply one within milliseconds of its becoming possible,
 * so the plan is made again as soon as anything that it rests on changes.
 */
export class PlannedChanges {
  private readonly changes = new Map<string, Change>();
  private readonly dependencies = new Dependencies();
  private readonly unsubscribe: () => void;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly fleet: FleetReader & { store: Store },
    private readonly plan: Planner,
    earlier: Change[],
  ) {
    this.note(earlier);
    this.replan();
    this.unsubscribe = fleet.store.subscribe((change) => {
      if (this.dependencies.affectedBy(change).length > 0) this.replan();
    });
  }

  all = () => [...this.changes.values()];

  close(): void {
    this.unsubscribe();
    clearTimeout(this.timer);
  }

  private replan(): void {
    const { changes, dueAt } = this.plan(this.dependencies.track("plan", this.fleet));
    this.note(changes);
    clearTimeout(this.timer);
    if (dueAt) this.timer = setTimeout(() => this.replan(), dueAt - Date.now()).unref();
  }

  private note(changes: Change[]): void {
    for (const change of changes) {
      const key = `${change.cluster} ${change.kind} ${change.name}`;
      if (!this.changes.has(key)) this.changes.set(key, change);
    }
  }
}
