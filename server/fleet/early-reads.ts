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
  expiry?: NodeJS.Timeout;
}

/** Reads the services that people open while the fleet loads, ahead of the rest. */
export class EarlyReads {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly live: LiveFleet,
    private readonly graceMs: number,
  ) {}

  /** What has not arrived after `patienceMs` counts as still being read, and goes on for the next call. */
  async diagnose(name: ServiceName, patienceMs: number): Promise<Diagnosis[]> {
    const topic = serviceTopic(name);
    if (!this.entries.has(topic) && this.entries.size < MAX_SERVICES)
      this.entries.set(topic, { fleet: new EarlyFleet(this.live) });
    const entry = this.entries.get(topic);
    if (!entry) return [];
    const compute = () => diagnoseOnce(entry.fleet, name, this.graceMs);
    entry.settling ??= entry.fleet.settle(compute).finally(() => {
      entry.settling = undefined;
      entry.expiry ??= setTimeout(() => this.expire(topic, entry), FRESH_MS).unref();
    });
    return (await Promise.race([entry.settling, pause(patienceMs)])) ?? compute();
  }

  close(): void {
    for (const { fleet } of this.entries.values()) fleet.close();
  }

  private expire(topic: string, { fleet, settling }: Entry): void {
    this.entries.delete(topic);
    // Someone may still be waiting for a round of reading.
    void Promise.allSettled([settling]).then(() => fleet.close());
  }
}
