import { monitorEventLoopDelay } from "node:perf_hooks";
import { HUB } from "@/core/fleet/reader";
import type { ServiceName } from "@/core/objects/meta";
import { isSource, serviceOfSlice } from "@/core/objects/slices";
import { listServices } from "@/core/report/list";
import { summarize } from "@/core/report/report";
import { tuneHeap } from "@/server/cli/heap";
import { withReadStatus } from "@/server/fleet/fleet";
import { LiveFleet } from "@/server/fleet/live-fleet";
import { Monitor } from "@/server/fleet/monitor";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { Routes } from "@/server/fleet/routes";
import { parseLive } from "@/server/kube/list";
import { pause, until } from "@/server/timing";
import { median, quantile, timed } from "../stats";

import { SIZES, type Size } from "./model";

const [kubeconfig, size] = process.argv.slice(2) as [string, Size];
tuneHeap();
const fleet = new LiveFleet(new Routes({ kubeconfig }));
const diagnoseAll = (monitor: Monitor) => listServices(monitor.all(Infinity), {});

// The replay server stalls while it builds its lists, so a cluster may time out first. It does not count as loaded then.
const isLoaded = () =>
  !fleet.isLoading() &&
  [HUB, ...fleet.members()].every((cluster) => !fleet.contact(cluster).problem) &&
  withReadStatus(fleet, (reader) => diagnoseOnce(fleet, undefined, 0, reader)).complete;
if (!(await until(isLoaded, 600_000, 3000))) throw new Error("Waited in vain for the fleet to load.");

const whole: number[] = [];
for (let round = 0; round < 5; round++)
  whole.push(
    await timed(() => {
      const monitor = new Monitor(fleet, 0);
      diagnoseAll(monitor);
      monitor.close();
    }),
  );

const monitor = new Monitor(fleet, 0);
const { total, healths } = diagnoseAll(monitor);
if (total !== SIZES[size].services || healths.healthy !== total * 0.95)
  throw new Error(`Not the fleet that was generated: ${JSON.stringify(healths)}`);

/** The service that is in every cluster is recomputed at most once a second. This waits until it has caught up. */
async function rested(name: ServiceName): Promise<void> {
  const before = monitor.named(name);
  await pause(1500);
  if (monitor.named(name) !== before) await rested(name);
}

const sources = fleet.members().flatMap((cluster) =>
  fleet.store
    .all(cluster, "EndpointSlice")
    .filter((slice) => isSource(slice) && slice.endpoints.length > 0)
    .map((slice) => ({ cluster, slice })),
);
const single: number[] = [];
const pauses = monitorEventLoopDelay({ resolution: 1 });
pauses.enable();
for (let turn = 0; turn < 1000; turn++) {
  const { cluster, slice } = sources[(turn * 7919) % sources.length] as (typeof sources)[number];
  const name = { namespace: slice.metadata.namespace ?? "", name: serviceOfSlice(slice) ?? "" };
  const changed = JSON.stringify({
    ...slice,
    metadata: { ...slice.metadata, resourceVersion: String(100_000 + turn) },
    endpoints: slice.endpoints.slice(1),
  });
  if (name.name === "svc-0") await rested(name);
  const [before] = monitor.named(name);
  single.push(
    await timed(() => {
      fleet.store.observe(cluster, parseLive(fleet.routes.hub, "EndpointSlice", JSON.parse(changed)), true);
      monitor.named(name).map(summarize);
    }),
  );
  if (monitor.named(name)[0] === before) throw new Error("A change recomputed nothing.");
  await pause(2);
  fleet.store.put(cluster, slice, true);
  monitor.named(name);
  await pause(2);
}
console.log(
  JSON.stringify({
    whole: median(whole),
    single: quantile(single, 0.95),
    worst: Math.max(...single),
    pause: pauses.max / 1e6,
  }),
);
process.exit();
