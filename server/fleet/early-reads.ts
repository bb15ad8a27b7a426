import { union } from "es-toolkit";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import type { Read } from "@/core/fleet/reader";
import { serviceTopic } from "@/core/fleet/topics";
import type { Kind, ObjectOf } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import { pause } from "../timing";
import { ListedFleet } from "./listed-fleet";
import type { LiveFleet } from "./live-fleet";
import { diagnoseOnce } from "./read-diagnoses";

/** Nothing watches what was read early, so it is read again after this long. */
const FRESH_MS = 5000;
/** Each costs the apiservers as much as `fairlead diagnose` of one service. */
const MAX_SERVICES = 10;

/** The live fleet, with one service's own lists in place of those that have not arrived. */
class EarlyFleet extends ListedFleet {
  constructor(private readonly live: LiveFleet) {
    super(live.routes, { breadth: "service" });
  }

  override now = () => this.live.now();

  override read<K extends Kind>(cluster: string, kind: K, topic: string): Read<ObjectOf<K>> {
    const watched = this.live.read(cluster, kind, topic);
    return watched.unknown?.why === "loading" ? super.read(cluster, kind, topic) : watched;
  }

  override holders(kind: Kind, topic: string): string[] {
    return union(super.holders(kind, topic), this.live.holders(kind, topic));
  }
}

interface Entry {
  fleet: EarlyFleet;
  /** Callers share the rounds of reading that are under way. */
  settling?: Promise<Diagnosis[]>;
  readAt?: number;
}

/** Reads the services that people open while the fleet loads, ahead of the rest. */
export class EarlyReads {
  private readonly fleets = new Map<string, Entry>();

  constructor(
    private readonly live: LiveFleet,
    private readonly graceMs: number,
  ) {}

  /** What has not arrived after `patienceMs` counts as still being read, and goes on for the next call. */
  async diagnose(name: ServiceName, patienceMs: number): Promise<Diagnosis[]> {
    const entry = this.entryFor(serviceTopic(name));
    if (!entry) return [];
    const compute = () => diagnoseOnce(entry.fleet, name, this.graceMs);
    entry.settling ??= entry.fleet.settle(compute).finally(() => {
      entry.settling = undefined;
      entry.readAt ??= Date.now();
    });
    return (await Promise.race([entry.settling, pause(patienceMs)])) ?? compute();
  }

  close(): void {
    for (const { fleet } of this.fleets.values()) fleet.close();
  }

  private entryFor(topic: string) {
    for (const [key, { fleet, settling, readAt = Infinity }] of this.fleets) {
      if (settling || Date.now() - readAt < FRESH_MS) continue;
      fleet.close();
      this.fleets.delete(key);
    }
    if (!this.fleets.has(topic) && this.fleets.size < MAX_SERVICES)
      this.fleets.set(topic, { fleet: new EarlyFleet(this.live) });
    return this.fleets.get(topic);
  }
}
