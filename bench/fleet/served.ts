import { once } from "node:events";
import { Agent, get } from "node:http";
import type { Browser } from "@playwright/test";
import { sum } from "es-toolkit";
import { HUB } from "@/core/fleet/reader";
import type { Supervisor } from "@/lab/processes/supervisor";
import { pause } from "@/server/timing";
import { median, quantile, timed } from "../stats";
import { load, shows, waitFor } from "./loading";
import { type Planned, planFleet, type Size } from "./model";
import { memoryOf, openTab, type Server, show, stalledStream } from "./probes";
import type { Replay } from "./replay";
import type { Cost } from "./replay-server";

const CLIENTS = 20;
const API_UNIT = "ms (the target is 100)";
const STORM = { perSecond: 1000, seconds: 60 };

/** Each client asks again as soon as it has its answer. */
async function latency(server: Server, pathFor: (turn: number) => string, requests = 2000): Promise<number> {
  // Not fetch, which would take more of the shared cores than the server does.
  const options = { agent: new Agent({ keepAlive: true }), headers: { Authorization: `Bearer ${server.token}` } };
  const ask = async (path: string) => {
    const [response] = await once(get(`${server.origin}/api/v1${path}`, options), "response");
    await once(response.resume(), "end");
    if (response.statusCode !== 200) throw new Error(`${path}: ${response.statusCode}`);
  };
  const times: number[] = [];
  let turn = 0;
  await Promise.all(
    Array.from({ length: CLIENTS }, async () => {
      while (turn < requests) {
        const path = pathFor(turn++);
        times.push(await timed(() => ask(path)));
      }
    }),
  );
  options.agent.destroy();
  return quantile(times, 0.95);
}

/** A page is usable once React has hydrated the table's rows or the graph's nodes, so that it responds to input. */
async function usable(browser: Browser, server: Server, path: string) {
  const page = await openTab(browser, server);
  // A user's browser is running already, so its own start is not counted. Its cache is empty.
  await pause(1000);
  const ms = await timed(async () => {
    await page.goto(server.origin + path, { waitUntil: "commit" });
    await page.waitForFunction(() =>
      Object.keys(document.querySelector("tbody tr, [data-node]") ?? {}).some((key) => key.startsWith("__reactProps")),
    );
  });
  await pause(500);
  await page.longestTask();
  await page.mouse.move(500, 800);
  for (let step = 0; step < 20; step++) {
    await page.mouse.wheel(150, 300);
    await pause(40);
  }
  const longest = await page.longestTask();
  await page.close();
  return { ms, longest };
}

function printCost(when: string, costs: Record<string, Cost>): void {
  const { [HUB]: hub, ...members } = costs;
  const line = (all: Cost[]) => {
    const mean = (field: keyof Cost) => sum(all.map((cost) => cost[field])) / all.length;
    return `${mean("lists").toFixed(1)} lists, ${mean("watches").toFixed(1)} new watches (${mean("openWatches").toFixed(1)} open), ${mean("others").toFixed(1)} others, ${(mean("bytes") / 1e6).toFixed(2)} MB`;
  };
  show(`Cost to the control plane, ${when}`, line(hub ? [hub] : []));
  show(`Cost to a member on average, ${when}`, line(Object.values(members)));
}

async function storm(replay: Replay, server: Server, browser: Browser, healthy: number): Promise<void> {
  const stalled = Array.from({ length: 50 }, () => stalledStream(server));
  const page = await openTab(browser, server);
  await page.goto(server.origin);
  // Playwright loads its own script into the page with the first locator, which must not count towards a search.
  await page.getByRole("searchbox").fill("");
  let fetches = 0;
  page.on("request", () => fetches++);
  await pause(1000);
  await page.longestTask();
  let raging = true;
  const sent = replay.storm(STORM.perSecond, STORM.seconds).finally(() => {
    raging = false;
  });
  // Without a grace period, a copy on its way is a problem, which links to the service too.
  const table = page.getByRole("table", { name: "Services" });
  const searches: number[] = [];
  for (let turn = 100; raging; turn = 100 + ((turn + 1) % 100)) {
    await pause(400);
    searches.push(
      await timed(async () => {
        await page.getByRole("searchbox").fill(`svc-${turn}`);
        await table.getByRole("link", { name: new RegExp(`/ svc-${turn}$`) }).waitFor();
      }),
    );
    await page.getByRole("searchbox").fill("");
  }
  show("Storm: changes a second, with 50 streams that nobody reads", (await sent) / STORM.seconds);
  show("Storm: the page's requests a second", fetches / STORM.seconds);
  show("Storm: a search shows its result (p95)", quantile(searches, 0.95), "ms");
  show("Storm: the page's longest task (0 is under 50)", await page.longestTask(), "ms");
  show("Storm: all is current again after", await timed(() => waitFor("calm", () => shows(server, healthy))), "ms");
  await page.close();
  for (const socket of stalled) socket.destroy();
}

/** Measures the built server, and its pages in Chromium, on a replayed fleet. */
export async function measureServed(
  size: Size,
  replay: Replay,
  processes: Supervisor,
  browser: Browser,
): Promise<void> {
  const { services, clusters } = planFleet(size);
  const healthy = services.filter(({ fault }) => !fault).length;
  const pathOf = (turn: number) => {
    const { namespace, name } = services[(turn * 7919) % services.length] as Planned;
    return `/services/${namespace}/${name}`;
  };
  const api = async (server: Server, when: string) => {
    const first = await latency(server, pathOf, services.length);
    show(`API, ${CLIENTS} clients: each service, the first time (p95)${when}`, first, API_UNIT);
    show(`API, ${CLIENTS} clients: a service (p95)${when}`, await latency(server, pathOf), API_UNIT);
    show(
      `API, ${CLIENTS} clients: a page of 100 (p95)${when}`,
      await latency(server, (turn) => `/services?limit=100&offset=${(turn * 100) % services.length}`),
      API_UNIT,
    );
    const topology = await timed(async () => (await server.get("/topology")).text());
    show(`API: the first topology after a load${when}`, topology, "ms");
    for (const [title, path] of [
      ["the worst 20 problems", "/problems?limit=20&services=5"],
      ["the topology", "/topology"],
    ] as const)
      show(`API, ${CLIENTS} clients: ${title} (p95)${when}`, await latency(server, () => path, 400), API_UNIT);
  };

  await replay.cost();
  const { server } = await load(processes, replay, healthy);
  await pause(10_000);
  printCost("to load", await replay.cost());
  await pause(60_000);
  printCost("in a quiet minute", await replay.cost());
  await api(server, "");
  for (const [title, path] of [
    ["Services", "/"],
    ["Matrix", "/matrix"],
    ["Topology", "/topology"],
    [`A service of ${clusters.length} providers and consumers`, "/services/team-0/svc-0"],
  ] as const) {
    const runs = [];
    for (let run = 0; run < 5; run++) runs.push(await usable(browser, server, path));
    show(`${title}: usable after`, median(runs.map(({ ms }) => ms)), "ms");
    show(
      `${title}: longest task while scrolling (0 is under 50)`,
      Math.max(...runs.map(({ longest }) => longest)),
      "ms",
    );
  }
  show("Resident memory at its peak, after those", memoryOf(server, "VmHWM"), "MB");
  await storm(replay, server, browser, healthy);
  show("Resident memory at its peak, the storm included", memoryOf(server, "VmHWM"), "MB");
  await server.stop();

  const silent = clusters.slice(-Math.ceil(clusters.length / 10));
  const untouched = services.filter(
    ({ fault, sources, consumers }) =>
      !fault && ![...sources.map(({ cluster }) => cluster), ...consumers].some((cluster) => silent.includes(cluster)),
  ).length;
  // The storm has changed the lists, and the replay server builds them again in this load.
  await (await load(processes, replay, healthy)).server.stop();
  await replay.hang(silent);
  const hung = await load(processes, replay, untouched);
  show(`With ${silent.length} silent members: to the right health of all other services`, hung.loaded / 1000, "s");
  await pause(10_000);
  await api(hung.server, `, ${silent.length} members silent`);
  await hung.server.stop();
  await replay.hang([]);
}
