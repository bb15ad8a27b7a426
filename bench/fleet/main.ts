import { execFile } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { Supervisor } from "@/lab/processes/supervisor";
import { NODE_BUNDLE } from "@/scripts/node-bundle";
import { measureHistory } from "./history";
import { measureLoading } from "./loading";
import { SIZES, type Size } from "./model";
import { measureOnLab } from "./on-lab";
import { launch, show } from "./probes";
import { startReplayWithRealWorks } from "./real-works";
import { startReplay } from "./replay";
import { measureServed } from "./served";
import { soak } from "./soak";

const PARTS = ["usual", "large", "huge", "works", "history", "lab", "soak"];
const asked = process.argv.length > 2 ? process.argv.slice(2) : PARTS.filter((part) => part !== "soak");
if (!asked.every((part) => PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(", ")}.`);

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
const processes = new Supervisor();

/** It is built as the CLI is, because tsx adds to the cost of every closure. */
async function bundleInProcess(): Promise<string> {
  const outfile = join(processes.folder, "in-process.mjs");
  await build({ ...NODE_BUNDLE, entryPoints: [fileURLToPath(new URL("in-process.ts", import.meta.url))], outfile });
  return outfile;
}

const browser = await launch();
const wholes: Partial<Record<Size, number>> = {};
const loads: Partial<Record<Size, number>> = {};
try {
  for (const size of (["usual", "large"] as const).filter((each) => asked.includes(each))) {
    console.log(`\nThe ${size} fleet: ${JSON.stringify(SIZES[size])}`);
    const replay = await startReplay(size, processes.folder);
    loads[size] = await measureLoading(size, replay, processes);
    const { stdout } = await promisify(execFile)(process.execPath, [await bundleInProcess(), replay.kubeconfig, size]);
    const { whole, single, worst, pause: longestPause } = JSON.parse(stdout);
    wholes[size] = whole;
    show("Diagnose the whole fleet, once loaded", whole, "ms");
    if (size === "large" && wholes.usual) show("That, against the usual size", whole / wholes.usual, "times");
    show("One slice changes: its service is recomputed (p95)", single, "ms");
    show("The same at its worst", worst, "ms");
    show("The longest pause of the thread meanwhile", longestPause, "ms");
    await measureServed(size, replay, processes, browser);
    replay.close();
  }
  if (asked.includes("huge")) {
    console.log(`\nThe huge fleet: ${JSON.stringify(SIZES.huge)}`);
    const replay = await startReplay("huge", processes.folder);
    const loaded = await measureLoading("huge", replay, processes);
    if (loads.large) show("Its load, against that of the large fleet", loaded / loads.large, "times");
    replay.close();
  }
  if (asked.includes("works")) {
    console.log("\nThe large fleet, with its Works in a real apiserver");
    const replay = await startReplayWithRealWorks("large", processes.folder);
    await measureLoading("large", replay, processes).finally(replay.close);
  }
  if (asked.includes("history")) {
    console.log("\nThe history, on the large fleet");
    await measureHistory(processes.folder);
  }
  if (asked.includes("lab")) {
    console.log("\nOn real apiservers");
    await measureOnLab(browser);
  }
  if (asked.includes("soak")) {
    console.log("\nThe soak");
    await soak(20);
  }
} finally {
  await browser.close();
  await processes.close();
}
process.exit();
