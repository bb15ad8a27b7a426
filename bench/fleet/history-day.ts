import { statSync } from "node:fs";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { lookAt } from "@/core/history/look";
import { hubObjectKey, type Sighted, sightingOf } from "@/core/history/versions";
import type { Console } from "@/server/console/console";
import { MEMBER_KINDS } from "@/server/fleet/fleet";
import { Keeper, type KeeperSettings } from "@/server/history/keeper";
import { Recording } from "@/server/history/recording";
import { FULL_SIGHT } from "@/server/history/sight";
import { pause } from "@/server/timing";
import { median, timed } from "../stats";
import { show } from "./probes";

const DAYS = 2;
const MINUTES = 1440;
const OUTAGES = 10;
const OUTAGE_MINUTES = 10;
const COOLDOWN_MS = 1200;

/** A service while one of its Pods is replaced: gone and still called, gone, back and not yet called, and back. */
function replacement(diagnosis: Diagnosis, provider: string): Diagnosis[] {
  const { flow } = diagnosis;
  const shifted = (ready: number, live: number, dead: number, missing: number): Diagnosis => ({
    ...diagnosis,
    flow: {
      ...flow,
      providers: flow.providers.map((each) =>
        each.cluster === provider ? { ...each, ready: (each.ready ?? 0) + ready } : each,
      ),
      consumers: flow.consumers.map((each) => ({
        ...each,
        ...{ dead, missing, live: (each.live ?? 0) + live, expected: (each.expected ?? 0) + ready },
        usable: (each.live ?? 0) + live + dead,
      })),
    },
  });
  return [shifted(-1, -1, 1, 0), shifted(-1, -1, 0, 0), shifted(0, -1, 0, 1), diagnosis];
}

/** Records two days with a clock of its own. On each, every endpoint is replaced once, every service edited once, and ten members fail. */
export async function measureDay(active: Console, settings: KeeperSettings): Promise<void> {
  const { fleet, monitor } = active;
  const start = Date.now();
  let now = start;
  fleet.now = () => now;
  const keeper = new Keeper(settings);
  const { past } = keeper.begin(now, "stopped");
  if (!past) throw new Error("The history could not begin.");
  const objects = { current: new Map<string, Sighted>() };
  const recording = new Recording(past, objects, now);
  const see = (diagnosis: Diagnosis) => recording.services.see(serviceKey(diagnosis.flow.id), diagnosis, now++);
  const declarations = fleet.store.all(HUB, "MultiClusterService");
  const declare = (index: number, release: string) => {
    const { metadata, spec } = declarations[index] as (typeof declarations)[number];
    const sighted = sightingOf("MultiClusterService", { spec, metadata: { ...metadata, labels: { release } } });
    objects.current.set(hubObjectKey(sighted.version), sighted);
    recording.edits.compare(hubObjectKey(sighted.version), now);
  };
  for (const index of declarations.keys()) declare(index, "1");
  const pods = monitor
    .all(Infinity)
    .flatMap(({ flow }) =>
      flow.providers.flatMap(({ cluster, ready }) => Array(ready ?? 0).fill({ id: flow.id, cluster })),
    );
  const share = (total: number, minute: number) =>
    [Math.floor((total * minute) / MINUTES), Math.floor((total * (minute + 1)) / MINUTES)] as const;

  let seen = new Set<Diagnosis>();
  const sizes = [0];
  for (let elapsed = 0; elapsed < DAYS * MINUTES; elapsed++) {
    const [day, minute] = [Math.floor(elapsed / MINUTES), elapsed % MINUTES];
    now = start + elapsed * 60_000;
    const [outage, into] = [Math.floor((minute * OUTAGES) / MINUTES), minute % (MINUTES / OUTAGES)];
    if (into === 1 || into === 1 + OUTAGE_MINUTES) {
      const reason = into === 1 ? ({ why: "unreachable", message: "It does not answer." } as const) : undefined;
      for (const kind of MEMBER_KINDS)
        fleet.store.setCoverage(fleet.members()[day * OUTAGES + outage] ?? "", kind, CLUSTER_TOPIC, reason, now);
      // The largest service is diagnosed again only after a cooldown, which runs on the real clock.
      await pause(COOLDOWN_MS);
    }
    const all = monitor.all(Infinity);
    for (const diagnosis of all) if (!seen.has(diagnosis)) see(diagnosis);
    seen = new Set(all);
    for (const { id, cluster } of pods.slice(...share(pods.length, minute)))
      for (const each of replacement(monitor.named(id)[0] as Diagnosis, cluster)) see(each);
    for (let [index, end] = share(declarations.length, minute); index < end; index++) declare(index, `${day + 2}`);
    recording.observe(lookAt(active.survey(all), { loading: false, covers: () => true }));
    const { fault } = keeper.write(recording.pending.splice(0), now);
    if (fault) throw new Error(fault.detail);
    sizes[day] = statSync(settings.path).size / 2 ** 20;
  }

  show(
    `A day of ${pods.length} replaced endpoints, ${declarations.length} edits and ${OUTAGES} outages takes`,
    sizes[0] ?? 0,
    "MiB",
  );
  show("A second such day adds", (sizes[1] ?? 0) - (sizes[0] ?? 0), "MiB");
  const present = { now, pending: "stopped" } as const;
  const outages = keeper
    .fleet({ type: "problem" }, FULL_SIGHT, present, "en")
    .value?.entries.filter(({ cluster, steps }) => cluster && steps.length > 0);
  const minutes = outages?.map(({ at, until = now }) => Math.round((until - at) / 60_000));
  if (minutes?.length !== OUTAGES || minutes.some((each) => each !== OUTAGE_MINUTES))
    throw new Error(`The history has outages of these minutes: ${minutes}`);
  const service = "team-0/svc-0/MultiClusterService";
  for (const [title, read] of [
    ["the History page's first 50 entries", () => keeper.fleet({ limit: 50, services: 8 }, FULL_SIGHT, present, "en")],
    [
      "the timeline of the service that is in every cluster",
      () => keeper.service({ service, alarms: [] }, FULL_SIGHT, present, "en"),
    ],
  ] as const) {
    const times = [];
    for (let round = 0; round < 9; round++) times.push(await timed(read));
    show(`Reading ${title}`, median(times), "ms");
  }
}
