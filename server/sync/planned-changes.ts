import type { FleetReader } from "@/core/fleet/reader";
import type { Holding } from "@/core/plan/ownership";
import type { ChangeSummary } from "@/core/plan/results";
import { getOrCreate } from "@/core/util/collections";
import { ServiceLoop } from "../fleet/service-loop";
import type { Store } from "../fleet/store";

/** `dueAt` is when the next grace period ends. The plan can change then with no change in the fleet. */
type Planner = (reader: FleetReader) => { changes: ChangeSummary[]; holdings: Holding[]; dueAt?: number };

/**
 * Records every change that a service's plan has had, for the result of a sync. An engine can apply one within
 * milliseconds, so the plan is made again as soon as anything it read changes. Another process can write a copy
 * before its source is seen here, so an object of ours that appears counts as created, whatever the plan says.
 */
export class PlannedChanges {
  private readonly changes = new Map<string, ChangeSummary>();
  private readonly firstHeld = new Map<string, string[]>();
  private readonly loop: ServiceLoop<true>;

  constructor(fleet: FleetReader & { store: Store }, plan: Planner, earlier: ChangeSummary[]) {
    this.note(earlier);
    this.loop = new ServiceLoop<true>(fleet, {
      describe: () => "following the progress of a sync",
      compute: (_, reader) => {
        const { changes, holdings, dueAt } = plan(reader);
        this.note([...holdings.flatMap((holding) => this.appearedIn(holding)), ...changes]);
        return { value: true, expiresInMs: dueAt && dueAt - Date.now() };
      },
      fallback: () => true,
      onStale: (key) => this.loop.current(key),
    });
    this.loop.invalidate("plan");
  }

  all = () => [...this.changes.values()];

  close = () => this.loop.close();

  private appearedIn({ cluster, kind, names }: Holding): ChangeSummary[] {
    const first = getOrCreate(this.firstHeld, `${cluster} ${kind}`, () => names);
    return names.filter((name) => !first.includes(name)).map((name) => ({ cluster, kind, name, action: "create" }));
  }

  private note(changes: ChangeSummary[]): void {
    for (const change of changes) {
      const key = `${change.cluster} ${change.kind} ${change.name}`;
      if (!this.changes.has(key)) this.changes.set(key, change);
    }
  }
}
