import { readFileSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { mock } from "node:test";
import { historyFrom } from "@/server/cli/history-option";
import { Console } from "@/server/console/console";
import { LiveFleet } from "@/server/fleet/live-fleet";
import { Routes } from "@/server/fleet/routes";
import { Recorder } from "@/server/history/recorder";
import { pause, until } from "@/server/timing";
import { median, timed } from "../stats";
import { measureDay } from "./history-day";
import { planFleet } from "./model";
import { keeperOf, megabytesOf, show } from "./probes";
import { timeWithin } from "./profile";
import { type Replay, startReplay } from "./replay";

const STORM = { perSecond: 1000, seconds: 10 };
const ROUNDS = 5;

/** In milliseconds. Linux counts a process's time in hundredths of a second. */
function cpuOf(pid: string | number | undefined): number {
  const fields = pid ? readFileSync(`/proc/${pid}/stat`, "utf8").split(" ") : [];
  return 10 * (Number(fields[13] ?? 0) + Number(fields[14] ?? 0));
}

async function storm(replay: Replay, { monitor }: Console, healthy: number) {
  const keeper = keeperOf(process.pid);
  const [start, keeperCpu] = [performance.eventLoopUtilization(), cpuOf(keeper)];
  await replay.storm(STORM.perSecond, STORM.seconds, true);
  const isCalm = () =>
    monitor.all().filter(({ findings, health }) => health === "healthy" && !findings.some((each) => each.converging))
      .length === healthy;
  const lag = await timed(async () => {
    if (!(await until(isCalm, 60_000, 20))) throw new Error("Waited in vain for calm.");
  });
  return { lag, busy: performance.eventLoopUtilization(start).active, keeper: cpuOf(keeper) - keeperCpu };
}

/** Storms with and without the history take turns on one loaded console, so that a slow minute of the host hits both. */
export async function measureHistory(folder: string): Promise<void> {
  const replay = await startReplay("large", folder);
  const fleet = new LiveFleet(new Routes({ kubeconfig: replay.kubeconfig }));
  const active = new Console(fleet, { graceMs: 20_000 });
  const { monitor, isReading } = active;
  const healthy = planFleet("large").services.filter(({ fault }) => !fault).length;
  const isLoaded = () => !isReading() && monitor.all().filter(({ health }) => health === "healthy").length === healthy;
  if (!(await until(isLoaded, 600_000, 1000))) throw new Error("Waited in vain for the fleet to load.");
  await pause(20_000);
  await storm(replay, active, healthy);

  const settings = historyFrom({ stateDir: join(folder, "history") }, fleet.routes);
  const [without, withIt] = [[], []] as [Awaited<ReturnType<typeof storm>>[], Awaited<ReturnType<typeof storm>>[]];
  let keeperMegabytes = 0;
  // Each new recorder logs every problem of the fleet, which would bury the figures.
  const stderr = mock.method(process.stderr, "write", () => true);
  for (let round = 0; round < ROUNDS; round++) {
    without.push(await storm(replay, active, healthy));
    const recorder = new Recorder(fleet, { monitor, isReading, survey: () => active.survey(monitor.all(0)) }, settings);
    await until(() => recorder.journal.recording !== undefined, 60_000);
    await pause(3000);
    withIt.push(await storm(replay, active, healthy));
    if (round === ROUNDS - 1)
      show(
        "Storm: of that thread's time, a profile finds in the history's code",
        await timeWithin(/\/history\//, () => storm(replay, active, healthy)),
        "ms",
      );
    if (!recorder.journal.isWritable()) throw new Error(String(recorder.journal.warning()));
    keeperMegabytes = Math.max(keeperMegabytes, megabytesOf(keeperOf(process.pid), "VmHWM"));
    await recorder.close();
    await until(() => !keeperOf(process.pid), 10_000);
  }
  stderr.mock.restore();
  for (const [title, runs] of [
    ["without", without],
    ["with", withIt],
  ] as const) {
    const busy = runs.map((run) => Math.round(run.busy));
    show(`Storm ${title} the history: the console's thread is busy for`, median(busy), `ms (${busy.join(", ")})`);
    show(`Storm ${title} the history: all is current again after`, median(runs.map(({ lag }) => lag)), "ms");
  }
  show("Storm: the history's own process uses", median(withIt.map(({ keeper }) => keeper)), "ms of CPU");
  show("Storm: its resident memory at its peak", keeperMegabytes, "MB");
  await measureDay(active, { ...settings, path: join(folder, "day.db") });
  await active.close();
  fleet.close();
  replay.close();
}
