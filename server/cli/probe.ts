import { Option } from "commander";
import { partition } from "es-toolkit";
import type { ServiceId } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { inLanguage } from "@/core/language/text";
import { listed } from "@/core/language/words";
import type { ServiceName } from "@/core/objects/meta";
import { untested } from "@/core/report/traffic";
import { PROBE_TIMEOUT_MS } from "@/core/traffic/pod";
import type { ProbeOutcome, ProbePreview } from "@/core/traffic/request";
import { operatorOf, userOf } from "../actor";
import { ExpectedError } from "../expected-error";
import { ListedFleet } from "../fleet/listed-fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { Tester } from "../traffic/tester";
import { confirm } from "./confirm";
import { Subcommand } from "./environment";
import { formatOutcome, previewLines } from "./format-probe";
import {
  type ConnectFlags,
  imageOption,
  kindOption,
  outputOption,
  parseDuration,
  parseServiceName,
  routesFrom,
  withConnectFlags,
} from "./options";
import { demandHub, notAConsumer, notFound } from "./read-fleet";
import { interrupted, note } from "./terminal";

interface Flags extends ConnectFlags {
  cluster?: string;
  kind?: ServiceKind;
  image: string;
  output: "text" | "json";
  timeout: number;
  dryRun?: true;
  yes?: true;
}

async function identify(fleet: ListedFleet, name: ServiceName, { kind, cluster }: Flags): Promise<ServiceId> {
  await demandHub(fleet, name);
  const found = await fleet.settle(() => diagnoseOnce(fleet, name, 0));
  const flow = found.find((each) => !kind || each.flow.id.kind === kind)?.flow;
  if (!flow) throw notFound(name, kind);
  const { consumers } = flow.declaration;
  if (cluster && consumers.length > 0 && !consumers.includes(cluster)) throw notAConsumer(cluster, name, consumers);
  return flow.id;
}

function exitCodeOf(results: ProbeOutcome[]): number {
  if (results.some(({ outcome }) => outcome === "failed")) return 1;
  return results.every(({ outcome }) => outcome === "passed") ? 0 : 2;
}

async function run(name: ServiceName, flags: Flags): Promise<void> {
  if (flags.timeout < 1000) throw new ExpectedError("--timeout must be at least 1s.");
  const routes = routesFrom(flags);
  const read = () => new ListedFleet(routes, { breadth: "service" });
  const settings = { image: flags.image, timeoutMs: flags.timeout };
  let fleet = read();
  try {
    const id = await identify(fleet, name, flags);
    const operator = operatorOf(fleet);
    const caller = { ...operator, ownRights: false, recordedAs: (await userOf(operator.hub)) ?? operator.name };
    const preview = await new Tester(fleet, settings).preview(id, caller, flags.cluster);
    const [ready, blocked] = partition(preview.probes, (probe): probe is ProbePreview => !probe.blocked);
    if (flags.dryRun) {
      const shown = inLanguage(preview.probes);
      console.log(
        flags.output === "json"
          ? JSON.stringify({ ...id, probes: shown }, null, 2)
          : shown.flatMap((probe) => previewLines(probe, true)).join("\n"),
      );
      note("This was a dry run: no Pod was started.");
      process.exitCode = blocked.length > 0 ? 2 : 0;
      return;
    }
    for (const [index, probe] of inLanguage(ready).entries()) previewLines(probe, index === 0).forEach(note);
    if (ready.length > 0 && process.stdin.isTTY && !flags.yes) {
      const clusters = ready.map(({ cluster }) => cluster);
      if (!(await confirm(`Start a Pod in ${listed(clusters, 12)}?`))) throw new ExpectedError("No Pod was started.");
      // While the question stood, an address may have passed to another Pod.
      fleet.close();
      fleet = read();
      await identify(fleet, name, flags);
    }
    const tester = new Tester(fleet, settings);
    void interrupted().then(() => tester.stop());
    const results = [
      ...(await Promise.all(tester.run({ id, testId: preview.testId, consents: ready }, caller))),
      ...blocked.map((probe) => ({ ...untested(probe.cluster, probe.blocked, Date.now()), warnings: [] })),
    ];
    const worded = inLanguage(results);
    console.log(
      flags.output === "json"
        ? JSON.stringify({ ...id, results: worded }, null, 2)
        : worded.map(formatOutcome).join("\n\n"),
    );
    process.exitCode = exitCodeOf(results);
  } finally {
    fleet.close();
    routes.close();
  }
}

export const probeCommand = () =>
  withConnectFlags(
    new Subcommand("probe")
      .description("test real traffic from a Pod in each consumer; exits 1 if it fails, and 2 if it cannot test all")
      .argument("<namespace/name>", "the service", parseServiceName)
      .option("--cluster <name>", "test from one consumer")
      .addOption(kindOption())
      .addOption(imageOption("--image"))
      .addOption(outputOption())
      .option("--dry-run", "show each Pod, and start none")
      .option("--yes", "do not ask, even at a terminal")
      .addOption(
        new Option("--timeout <time>", "how long a Pod may take to start and report")
          .argParser(parseDuration)
          .default(PROBE_TIMEOUT_MS, `${PROBE_TIMEOUT_MS / 1000}s`),
      ),
  ).action(run);
