// Diagnoses one fleet from our own snapshot, a dump in JSON and a dump in YAML, and compares their time and memory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "es-toolkit";
import { runFairlead } from "@/lab/fairlead";
import { planFleet } from "../fleet/model";
import { startReplay } from "../fleet/replay";
import { median } from "../stats";
import { type Format, writeDump } from "./write-dump";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "3" } },
});

/** Makes the CLI write what it has used to a descriptor of its own, as it exits. */
const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function diagnose(folder: string) {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, "dist/cli.js", "diagnose", "--snapshot", folder],
    { encoding: "utf8", stdio: ["ignore", "pipe", "pipe", "pipe"], maxBuffer: Infinity },
  );
  const wall = (performance.now() - start) / 1000;
  if (status !== 0 && status !== 1) throw new Error(`The diagnosis of ${folder} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(output[3] ?? "");
  return { report: stdout, wall, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: (maxRSS * 1024) / 1e6 };
}

async function takeSnapshot(root: string): Promise<string> {
  const folder = join(root, "snapshot");
  const replay = await startReplay("dense", root);
  const { code, stderr } = await runFairlead(["snapshot", "--kubeconfig", replay.kubeconfig, "--out", folder]);
  replay.close();
  if (code !== 0) throw new Error(`The snapshot failed: ${stderr}`);
  return folder;
}

const root = mkdtempSync(join(tmpdir(), "fairlead-bench-"));
try {
  const dump = (format: Format) => writeDump(join(root, format), format, planFleet("dense"));
  const folders = { snapshot: await takeSnapshot(root), JSON: await dump("json"), YAML: await dump("yaml") };
  const subjects = Object.entries(folders).map(([name, folder]) => ({
    name,
    folder,
    sizes: readdirSync(folder).map((file) => statSync(join(folder, file)).size),
    runs: [] as ReturnType<typeof diagnose>[],
  }));
  // They take turns, so that other load on the machine falls on all alike.
  for (let run = 0; run < Number(values.runs); run++)
    for (const { folder, runs } of subjects) runs.push(diagnose(folder));
  if (new Set(subjects.slice(1).flatMap(({ runs }) => runs.map(({ report }) => report))).size > 1)
    throw new Error("The two dumps gave different diagnoses.");
  console.table(
    subjects.map(({ name, sizes, runs }) => ({
      name,
      "Size, MB": Math.round(sum(sizes) / 1e6),
      "Largest file, MB": Math.round(Math.max(...sizes) / 1e6),
      "Wall time, s": Number(median(runs.map(({ wall }) => wall)).toFixed(1)),
      "CPU time, s": Number(median(runs.map(({ cpu }) => cpu)).toFixed(1)),
      "Peak RSS, MB": Math.round(median(runs.map(({ memory }) => memory))),
    })),
  );
} finally {
  rmSync(root, { recursive: true });
}
