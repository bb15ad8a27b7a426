// Diagnoses one fleet from a dump in JSON and from one in YAML, and compares their time and memory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "es-toolkit";
import { planFleet } from "../fleet/model";
import { median } from "../stats";
import { type Format, writeDump } from "./write-dump";

const { values } = parseArgs({
  options: { services: { type: "string", default: "180" }, runs: { type: "string", default: "5" } },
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

const large = planFleet("large");
const fleet = { ...large, services: large.services.slice(-Number(values.services)) };
const root = mkdtempSync(join(tmpdir(), "fairlead-bench-"));
try {
  const prepare = async (format: Format) => {
    const folder = join(root, format);
    return { folder, sizes: await writeDump(folder, format, fleet), runs: [] as ReturnType<typeof diagnose>[] };
  };
  const dumps = [await prepare("json"), await prepare("yaml")] as const;
  // The formats take turns, so that other load on the machine falls on both alike.
  for (let run = 0; run < Number(values.runs); run++) for (const { folder, runs } of dumps) runs.push(diagnose(folder));
  if (new Set(dumps.flatMap(({ runs }) => runs.map(({ report }) => report))).size > 1)
    throw new Error("The two formats gave different diagnoses.");

  const measures: Record<string, (dump: (typeof dumps)[number]) => number> = {
    "Size, MB": ({ sizes }) => sum(sizes) / 1e6,
    "Largest file, MB": ({ sizes }) => Math.max(...sizes) / 1e6,
    "Wall time, s": ({ runs }) => median(runs.map(({ wall }) => wall)),
    "CPU time, s": ({ runs }) => median(runs.map(({ cpu }) => cpu)),
    "Peak RSS, MB": ({ runs }) => median(runs.map(({ memory }) => memory)),
  };
  const rounded = (value: number) => Number(value.toFixed(2));
  console.table(
    Object.entries(measures).map(([measure, of]) => {
      const [json, yaml] = [of(dumps[0]), of(dumps[1])];
      return { measure, JSON: rounded(json), YAML: rounded(yaml), ratio: rounded(yaml / json) };
    }),
  );
} finally {
  rmSync(root, { recursive: true });
}
