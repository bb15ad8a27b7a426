import { identityOf } from "@/core/plan/ownership";
import { operatorOf } from "../actor";
import type { LiveFleet } from "../fleet/live-fleet";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { type Carrier, workCarrier } from "./carrier";
import { sweep } from "./sweep";
import { loggingFor } from "./write-log";

const SWEEP_EVERY_MS = 600_000;

async function sweepMember(fleet: LiveFleet, cluster: string): Promise<void> {
  const operator = operatorOf(fleet);
  const carrier: Carrier =
    fleet.access(cluster).route === "none"
      ? workCarrier(operator, cluster)
      : { kind: "Pod", cluster, namespace: fleet.routes.namespaces?.[0] ?? "", client: await fleet.connect(cluster) };
  await sweep(carrier, identityOf(fleet).owner ?? "", loggingFor(fleet, operator));
}

/** Sweeps every member once the fleet has been read, and from time to time after that. Returns a function that stops it. */
export function keepSweeping(fleet: LiveFleet): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const isReading = () => fleet.isLoading() || identityOf(fleet).unknown?.why === "loading";
  async function run(): Promise<void> {
    while (!signal.aborted && isReading()) await pause(200, signal);
    while (!signal.aborted) {
      for (const cluster of fleet.members())
        void sweepMember(fleet, cluster).catch((error) => logIfUnexpected(`sweeping ${cluster}`, error));
      await pause(SWEEP_EVERY_MS, signal);
    }
  }
  void run();
  return () => stopping.abort();
}
