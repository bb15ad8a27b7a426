import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { isEqual } from "es-toolkit";
import type { ServiceReport } from "@/core/api/types";
import { serveFairlead } from "@/lab/fairlead";
import type { Supervisor } from "@/lab/processes/supervisor";
import { pause, until } from "@/server/timing";
import { median, timed } from "../stats";
import { type Planned, planFleet, type Size } from "./model";
import { memoryOf, type Server, show } from "./probes";
import type { Replay } from "./replay";

type Source = Pick<Replay, "kubeconfig" | "listed">;

const ROUNDS = 3;
/** A healthy service, one with each of the four faults, and the one that is in every cluster. */
const OPENED = [100, 19, 39, 59, 79, 0];

/** Whether the server has read all, and has this many healthy services. */
export async function shows(server: Server, healthy: number): Promise<boolean> {
  const { loading, healths } = await (await server.get("/services?limit=1")).json();
  return !loading && healths?.healthy === healthy;
}

export async function waitFor(what: string, check: () => Promise<boolean>, intervalMs = 250): Promise<void> {
  if (!(await until(check, 900_000, intervalMs))) throw new Error(`Waited in vain for ${what}.`);
}

const serve = (processes: Supervisor, { kubeconfig }: Source) =>
  serveFairlead(processes, ["--kubeconfig", kubeconfig, "--grace", "0"]);

/** Starts a server, and times it until it has this many healthy services. */
export async function load(processes: Supervisor, source: Source, healthy: number) {
  const start = performance.now();
  const server = await serve(processes, source);
  const first = await (await fetch(server.origin, { headers: { Authorization: `Bearer ${server.token}` } })).text();
  const firstPage = performance.now() - start;
  if (!first.includes("Services")) throw new Error("The first page is not the list.");
  await waitFor("the load", () => shows(server, healthy), 100);
  return { server, firstPage, loaded: performance.now() - start };
}

/** The milliseconds that it takes to fetch and parse the lists at these addresses, and do nothing else. */
async function floorOf(addresses: string[]): Promise<number> {
  const script = fileURLToPath(new URL("floor.ts", import.meta.url));
  const running = promisify(execFile)(process.execPath, ["--import", "tsx", script]);
  running.child.stdin?.end(JSON.stringify(addresses));
  return Number((await running).stdout);
}

async function answerFor(server: Server, { namespace, name }: Planned) {
  const { health, consumers, findings }: Partial<ServiceReport> = await (
    await server.get(`/services/${namespace}/${name}`)
  ).json();
  return {
    health,
    counts: consumers?.map(({ cluster, expected, live, dead, missing }) => [cluster, expected, live, dead, missing]),
    findings: findings?.map(({ code, cluster, rootCause }) => [code, cluster, rootCause]),
  };
}

/** Each service is opened as soon as a fresh server listens, and is right once it reads as it does when all is loaded. */
async function timeOpening(processes: Supervisor, source: Source, service: Planned, right: object): Promise<number> {
  const server = await serve(processes, source);
  const ms = await timed(() => waitFor(service.name, async () => isEqual(await answerFor(server, service), right), 50));
  await server.stop();
  return ms;
}

/** Returns the median time of a load. */
export async function measureLoading(size: Size, source: Source, processes: Supervisor): Promise<number> {
  const { services } = planFleet(size);
  const healthy = services.filter(({ fault }) => !fault).length;
  // The first load makes the replay server build its lists, and shows which those are.
  await source.listed();
  const { server } = await load(processes, source, healthy);
  await pause(3000);
  const addresses = await source.listed();
  const opened = OPENED.map((index) => services[index] as Planned);
  const answers = await Promise.all(opened.map((service) => answerFor(server, service)));
  await server.stop();
  if (opened.some(({ fault }, index) => (answers[index]?.health === "healthy") === Boolean(fault)))
    throw new Error("The loaded server does not show the faults that were generated.");

  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const floor = await floorOf(addresses);
    const { server, firstPage, loaded } = await load(processes, source, healthy);
    // The fleet's views are the largest that anyone asks for, and the history catches up meanwhile.
    for (const path of ["/topology", "/problems"]) await (await server.get(path)).text();
    await pause(5000);
    rounds.push({ floor, firstPage, loaded, memory: memoryOf(server, "VmHWM") });
    await server.stop();
  }
  const [floor, loaded] = [median(rounds.map((each) => each.floor)), median(rounds.map((each) => each.loaded))];
  show("From the start to the first page", median(rounds.map((each) => each.firstPage)) / 1000, "s");
  show("The floor: fetching and parsing the same lists", floor / 1000, "s");
  show("From the start to every service's right health", loaded / 1000, "s");
  show("That, against the floor", loaded / floor, "times");
  show(
    "Resident memory at its peak, in the worst of those loads",
    Math.max(...rounds.map((each) => each.memory)),
    "MB",
  );
  // The replay server has to build the large lists of the widest service too.
  await timeOpening(processes, source, opened.at(-1) as Planned, answers.at(-1) ?? {});
  for (const [index, service] of opened.entries())
    show(
      `Opened while the fleet loads, and right after: ${service.name} (${service.fault ?? "healthy"})`,
      (await timeOpening(processes, source, service, answers[index] ?? {})) / 1000,
      "s",
    );
  return loaded;
}
