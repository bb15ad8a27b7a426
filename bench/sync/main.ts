import { availableParallelism } from "node:os";
import { ENGINE_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import type { startFairlead } from "@/lab/fairlead";
import { MEMBERS, startLab } from "@/lab/lab";
import { Supervisor } from "@/lab/processes/supervisor";
import { connectToRealFleet } from "@/lab/real-fleet";
import { pause, until } from "@/server/timing";
import { median } from "../stats";
import { type Course, SERVICES, type Times } from "./course";
import { type Bed, declare, floorCourse, layCourse, startEngine, startFloor } from "./subjects";

const ROUNDS = 3;
const BURSTS_PER_ROUND = 3;

interface Subject {
  name: string;
  course: Course;
  start(): Promise<{ stop(): Promise<unknown> } | undefined>;
}

/** The subjects take turns, so that each has the machine to itself and a slow minute affects them equally. */
async function race(title: string, subjects: Subject[], rounds: number): Promise<void> {
  const results = subjects.map((): Times[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { course, start }] of subjects.entries()) {
      const running = await start();
      results[index]?.push(await course.round(BURSTS_PER_ROUND));
      await running?.stop();
    }
  }
  for (const { course } of subjects) course.close();
  const timesOf = (index: number, key: keyof Times) => results[index]?.flatMap((times) => times[key]) ?? [];
  const figure = (index: number, key: keyof Times) => {
    const ms = median(timesOf(index, key));
    return `${ms.toFixed(1)} ms (${(ms / median(timesOf(0, key))).toFixed(2)}x)`;
  };
  console.log(`\n${title}: medians, ${SERVICES} services, ${availableParallelism()} cores`);
  console.table(
    Object.fromEntries(
      subjects.map(({ name }, index) => [
        name,
        {
          "one change": figure(index, "single"),
          [`${SERVICES} at once`]: figure(index, "burst"),
          "the same after quiet": figure(index, "afterQuiet"),
          "each of those": timesOf(index, "afterQuiet").map(Math.round).join(", "),
        },
      ]),
    ),
  );
}

async function raceEngine(title: string, bed: Bed, prefix: string): Promise<void> {
  const [floor, engine] = [await floorCourse(bed, `${prefix}-floor`), await layCourse(bed, `${prefix}-engine`)];
  await declare(bed, engine, true);
  await race(
    title,
    [
      { name: "floor", course: floor, start: () => startFloor(bed, floor) },
      { name: "Fairlead", course: engine, start: async () => startEngine(bed) },
    ],
    ROUNDS,
  );
}

async function raceKarmada(title: string, bed: Bed, prefix: string): Promise<void> {
  const [floor, karmada] = [await floorCourse(bed, `${prefix}-floor`), await layCourse(bed, `${prefix}-karmada`)];
  await race(
    title,
    [
      { name: "floor", course: floor, start: () => startFloor(bed, floor) },
      // Declared only at its turn, so that Karmada's first deliveries do not slow the floor.
      { name: "Karmada", course: karmada, start: () => declare(bed, karmada, false).then(() => undefined) },
    ],
    1,
  );
}

async function timeTakeOver({ hub }: Bed, start: () => ReturnType<typeof startFairlead>): Promise<void> {
  const holder = async () => (await hub.get("Lease", KARMADA_NAMESPACE, ENGINE_NAME))?.spec.holderIdentity;
  let leader = start();
  await until(async () => Boolean(await holder()), 30_000);
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const standby = start();
    await pause(5000);
    const [before, started] = [await holder(), performance.now()];
    await leader.stop(signal);
    if (!(await until(async () => ![before, undefined].includes(await holder()), 60_000)))
      throw new Error("No engine took over.");
    console.log(`Take-over after ${signal}: ${((performance.now() - started) / 1000).toFixed(2)} s`);
    leader = standby;
  }
}

async function onLab(): Promise<void> {
  const [provider = "", consumer = ""] = MEMBERS;
  const lab = await startLab({ members: [provider, consumer], standIns: false });
  const { kubeconfig, hub, api, processes } = lab;
  const bed: Bed = {
    hub,
    processes,
    provider: { name: provider, api: api(provider) },
    consumer: { name: consumer, api: api(consumer) },
    connect: { kubeconfig, members: { [provider]: provider, [consumer]: consumer }, leaseNamespace: KARMADA_NAMESPACE },
    makeNamespace: async (name) =>
      void (await Promise.all(
        [hub, api(provider), api(consumer)].map((each) => each.put({ kind: "Namespace", metadata: { name } })),
      )),
  };
  await raceEngine("On the lab", bed, "bench");
  await timeTakeOver(bed, () => startEngine(bed));
  await lab.close();
}

async function onKarmada(run: typeof raceEngine): Promise<void> {
  const {
    hub,
    reachable: [provider = "", consumer = ""],
    member,
    connect,
  } = await connectToRealFleet();
  const made: string[] = [];
  const bed: Bed = {
    hub,
    connect,
    processes: new Supervisor(),
    provider: { name: provider, api: await member(provider) },
    consumer: { name: consumer, api: await member(consumer) },
    async makeNamespace(name) {
      made.push(name);
      await hub.put({ kind: "Namespace", metadata: { name } });
      for (const { api } of [bed.provider, bed.consumer])
        await until(async () => Boolean(await api.get("Namespace", undefined, name)), 60_000);
    },
  };
  try {
    await run("On Karmada", bed, `fairlead-bench-${Date.now().toString(36)}`);
  } finally {
    for (const name of made) await hub.delete("Namespace", undefined, name);
    await bed.processes.close();
  }
}

const PARTS = new Map([
  ["lab", onLab],
  ["engine", () => onKarmada(raceEngine)],
  ["karmada", () => onKarmada(raceKarmada)],
]);
const part = PARTS.get(process.argv[2] ?? "lab");
if (!part) throw new Error(`The parts are ${[...PARTS.keys()].join(", ")}.`);
await part();
process.exit();
