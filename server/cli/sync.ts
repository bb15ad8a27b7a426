import { Option } from "commander";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { inLanguage } from "@/core/language/text";
import { ENGINE_NAME } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import type { Intent } from "@/core/plan/types";
import { ExpectedError } from "../expected-error";
import { LiveFleet } from "../fleet/live-fleet";
import { log } from "../log";
import { Metrics } from "../metrics/metrics";
import { SyncControl } from "../sync/control";
import { Engine } from "../sync/engine";
import { checkViaWorks } from "./check-via-works";
import { Subcommand } from "./environment";
import { formatPreview, formatResults } from "./format-sync";
import { type OperateFlags, serveMetrics, withOperateFlags } from "./operate";
import {
  type ConnectFlags,
  graceOption,
  kindOption,
  parseServiceName,
  routesFrom,
  syncNamespacesOption,
  withConnectFlags,
} from "./options";
import { reportProblems } from "./report-problems";
import { stateDirOption } from "./state-option";
import { interrupted, note } from "./terminal";

interface Flags extends ConnectFlags, OperateFlags {
  watch?: true;
  dryRun?: true;
  stop?: true;
  removeServices?: true;
  adopt?: true;
  kind?: ServiceKind;
  syncNamespaces?: string[];
  grace: number;
}

async function watch(fleet: LiveFleet, flags: Flags): Promise<void> {
  const metrics = new Metrics(fleet);
  const stopMetrics = await serveMetrics(flags, metrics, () => !fleet.isLoading());
  const engine = new Engine(fleet, {
    role: "watch",
    observer: metrics.ofEngine(),
    graceMs: flags.grace,
    namespaces: flags.syncNamespaces,
    log,
  });
  metrics.ofLease(ENGINE_NAME, engine.elector.mayWrite);
  const stopReporting = reportProblems(fleet);
  log(`Syncing the services of ${fleet.controlPlane} that opt in, as ${engine.elector.identity}.`);
  await interrupted();
  stopReporting();
  await engine.stop();
  stopMetrics();
}

async function syncOne(fleet: LiveFleet, name: ServiceName, flags: Flags): Promise<void> {
  await checkViaWorks(fleet, flags);
  const control = new SyncControl(fleet, { graceMs: flags.grace, namespaces: flags.syncNamespaces });
  const intent: Intent = flags.stop ? (flags.removeServices ? "stop-and-remove-services" : "stop") : "sync";
  const preview = await control.preview({ ...name, kind: flags.kind }, intent, flags.adopt);
  console.log(formatPreview(inLanguage(preview)));
  if (flags.dryRun) return note("This was a dry run: nothing was written.");
  // An adoption covers only the owners that the preview has just named.
  const agreed = flags.adopt ? preview.scope : undefined;
  const outcome = await control.apply({ ...name, kind: flags.kind }, intent, agreed, undefined, flags.adopt);
  if (outcome.status !== "applied")
    throw new ExpectedError("The plan changed after it was shown, so nothing was written.", {
      nextStep: "Run the command again.",
    });
  console.log(`\n${formatResults(inLanguage(outcome.results))}`);
  if (outcome.warning) note(`Warning: ${outcome.warning}`);
  process.exitCode = outcome.results.some((result) => result.outcome === "failed" || result.unwritten) ? 1 : 0;
}

async function run(name: ServiceName | undefined, flags: Flags): Promise<void> {
  if (Boolean(name) === Boolean(flags.watch)) throw new ExpectedError("Give either NAMESPACE/NAME or --watch.");
  if (flags.removeServices && !flags.stop) throw new ExpectedError("--remove-services goes with --stop.");
  const fleet = new LiveFleet(routesFrom(flags));
  try {
    await (name ? syncOne(fleet, name, flags) : watch(fleet, flags));
  } finally {
    fleet.close();
    fleet.routes.close();
  }
}

export const syncCommand = () =>
  withConnectFlags(
    withOperateFlags(new Subcommand("sync"))
      .description("copy endpoints where Karmada does not; exits 1 if a write fails")
      .argument("[namespace/name]", "the service to opt in", parseServiceName)
      .addOption(kindOption())
      .addOption(
        new Option("--watch", "run the engine for every service that opts in").conflicts(["dryRun", "stop", "adopt"]),
      )
      .option("--dry-run", "show the plan, and write nothing")
      .option("--stop", "opt out, and remove our copies")
      .option("--remove-services", "with --stop, also remove the Services that Fairlead made")
      .option("--adopt", "take over what Fairlead wrote for another control plane, as after a restore")
      .addOption(syncNamespacesOption())
      .addOption(graceOption())
      .addOption(stateDirOption()),
  ).action(run);
