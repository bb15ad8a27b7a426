import type { FleetReader } from "@/core/fleet/reader";
import type { Holding } from "@/core/plan/ownership";
import type { Deed } from "@/core/plan/results";
import { getOrCreate } from "@/core/util/collections";
import { Dependencies } from "../fleet/dependencies";
import type { Store } from "../fleet/store";

/** `dueAt` is when a grace next ends, which changes a plan with no change in the fleet. */
type Planner = (reader: FleetReader) => { changes: Deed[]; holdings: Holding[]; dueAt?: number };

/**
 * Every change that a service's plan has held. An engine can apply one within milliseconds of its becoming possible,
 * so the plan is made again as soon as anything that it rests on changes. One in another process can write a copy
 * before its source is seen here, so an object of ours that appears counts as created, whatever the plan says.
 */
export class PlannedChanges {
  private readonly changes = new Map<string, Deed>();
  private readonly firstHeld = new Map<string, string[]>();
  private readonly dependencies = new Dependencies();
  private readonly unsubscribe: () => void;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly fleet: FleetReader & { store: Store },
    private readonly plan: Planner,
    earlier: Deed[],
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
    const { changes, holdings, dueAt } = this.plan(this.dependencies.track("plan", this.fleet));
    this.note([...holdings.flatMap((holding) => this.appearedIn(holding)), ...changes]);
    clearTimeout(this.timer);
    if (dueAt) this.timer = setTimeout(() => this.replan(), dueAt - Date.now()).unref();
  }

  private appearedIn({ cluster, kind, names }: Holding): Deed[] {
    const first = getOrCreate(this.firstHeld, `${cluster} ${kind}`, () => names);
    return names.filter((name) => !first.includes(name)).map((name) => ({ cluster, kind, name, action: "create" }));
  }

  private note(changes: Deed[]): void {
    for (const change of changes) {
      const key = `${change.cluster} ${change.kind} ${change.name}`;
      if (!this.changes.has(key)) this.changes.set(key, change);
    }
  }
}
