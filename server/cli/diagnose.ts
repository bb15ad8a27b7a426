import { Option } from "commander";
import { sortBy } from "es-toolkit";
import { hasInternalError } from "@/core/findings/finding";
import { HEALTHS, type Health } from "@/core/findings/standing";
import { serviceKey } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import { inLanguage } from "@/core/language/text";
import { listed } from "@/core/language/words";
import type { ServiceName } from "@/core/objects/meta";
import { problemsOf } from "@/core/problems/problems";
import { clusterViews } from "@/core/report/clusters";
import { forConsumer, report } from "@/core/report/report";
import { ExpectedError } from "../expected-error";
import { renderOrFail } from "../fleet/diagnoses";
import type { Fleet } from "../fleet/fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { Subcommand } from "./environment";
import { formatProblems } from "./format-problems";
import { formatReport } from "./format-report";
import {
  type ConnectFlags,
  graceOption,
  kindOption,
  outputOption,
  parseServiceName,
  withConnectFlags,
} from "./options";
import { notAConsumer, notFound, readFleet, readSnapshot } from "./read-fleet";

interface Flags extends ConnectFlags {
  cluster?: string;
  kind?: ServiceKind;
  snapshot?: string;
  output: "text" | "json";
  failOn: Health;
  grace: number;
}

function survey(fleet: Fleet, name: ServiceName | undefined, { kind, cluster }: Flags, graceMs: number) {
  const ofKind = diagnoseOnce(fleet, name, graceMs).filter(({ flow }) => !kind || flow.id.kind === kind);
  const found = name ? ofKind.slice(0, 1) : ofKind;
  // If the cluster was meant to be a consumer but is not one, the whole diagnosis is shown, as it says why.
  const chosen = cluster
    ? found.flatMap((diagnosis) => {
        const { consumers, unknownClusters } = diagnosis.flow.declaration;
        if (consumers.includes(cluster)) return forConsumer(diagnosis, cluster);
        return (name && consumers.length === 0) ||
          unknownClusters.some((each) => each.name === cluster) ||
          diagnosis.findings.some((each) => each.code === "crd-missing" && each.cluster === cluster)
          ? diagnosis
          : [];
      })
    : found;
  const clusters = clusterViews(fleet, (each) => fleet.contact(each));
  const { problems, karmada } = problemsOf({ fleet, now: fleet.now(), diagnoses: chosen, clusters });
  // An outage that touches none of what was asked about is left out, unless it is Karmada's own or that cluster's.
  const isRelevant = (problem: (typeof problems)[number]) =>
    problem.serviceCount > 0 || (!name && (!cluster || (problem.cluster ?? cluster) === cluster));
  return {
    found,
    fleetWide: inLanguage({ problems: problems.filter(isRelevant), karmada }),
    services: chosen.map((diagnosis) => inLanguage(renderOrFail(diagnosis, report))),
    clusters: fleet.members(),
    takenAt: new Date(fleet.now()).toISOString(),
  };
}

async function run(name: ServiceName | undefined, flags: Flags): Promise<void> {
  const snapshot = flags.snapshot === undefined ? undefined : await readSnapshot(flags.snapshot);
  const { found, fleetWide, services, clusters, takenAt } = snapshot
    ? survey(snapshot, name, flags, 0)
    : await readFleet(flags, { name }, process.stderr.isTTY, (fleet) => survey(fleet, name, flags, flags.grace));
  if (name && !found[0]) throw notFound(name, flags.kind);
  if (flags.cluster && services.length === 0) {
    if (name) throw notAConsumer(flags.cluster, name, found[0]?.flow.declaration.consumers ?? []);
    if (!clusters.includes(flags.cluster))
      throw new ExpectedError(`There is no cluster named ${flags.cluster}.`, {
        nextStep: `The clusters are ${listed(clusters, 12)}.`,
      });
  }
  const worstFirst = sortBy(services, [(service) => `${HEALTHS.indexOf(service.health)} ${serviceKey(service)}`]);
  if (flags.output === "json")
    console.log(JSON.stringify({ observedAt: takenAt, services: worstFirst, ...fleetWide }, null, 2));
  else
    console.log(
      `${snapshot ? `Snapshot of ${takenAt}\n\n` : ""}${name ? "" : formatProblems(fleetWide)}${formatReport(worstFirst)}`,
    );
  process.exitCode = services.some(({ health }) => HEALTHS.indexOf(health) <= HEALTHS.indexOf(flags.failOn)) ? 1 : 0;
  const undiagnosed = services.filter(hasInternalError).map(serviceTopic);
  if (undiagnosed.length > 0)
    throw new ExpectedError(`An internal error stopped the diagnosis of ${listed(undiagnosed, 12)}.`);
}

export const diagnoseCommand = () =>
  withConnectFlags(
    new Subcommand("diagnose")
      .description("say why clusters lack endpoints; exits 1 on a fault, and 2 if it cannot run")
      .argument("[namespace/name]", "one service; by default all", parseServiceName)
      .option("--cluster <name>", "answer for one consumer")
      .addOption(kindOption())
      .option("--snapshot <path>", "read a snapshot or a dump, and no cluster")
      .addOption(outputOption())
      .addOption(
        new Option("--fail-on <health>", "the least bad health that exits 1")
          .choices(["broken", "degraded", "unknown"])
          .default("degraded"),
      )
      .addOption(graceOption()),
  ).action(run);
