import { Option } from "commander";
import { checkManifests } from "@/core/check/check";
import { manifestsIn } from "@/core/check/manifest";
import { SEVERITIES, type Severity } from "@/core/findings/catalogue/scope";
import { preflightContext } from "../change/preflight-context";
import type { Fleet } from "../fleet/fleet";
import { Subcommand } from "./environment";
import { CHECK_FORMATS } from "./format-check";
import { readManifestFiles } from "./manifest-files";
import { type ConnectFlags, syncNamespacesOption, withConnectFlags } from "./options";
import { readFleet, readSnapshot } from "./read-fleet";
import { note } from "./terminal";

/** Past this many objects, listing whole kinds takes fewer requests than asking for each service. */
const MANY_OBJECTS = 100;

interface Flags extends ConnectFlags {
  filename: string[];
  offline?: boolean;
  snapshot?: string;
  output: keyof typeof CHECK_FORMATS;
  failOn: Severity;
  syncNamespaces?: string[];
}

async function examine(flags: Flags) {
  const files = await readManifestFiles(flags.filename);
  const { manifests, assumedNamespace } = manifestsIn(
    files,
    flags.namespace?.length === 1 ? flags.namespace[0] : undefined,
  );
  if (flags.offline) return { checked: checkManifests(files, manifests), basis: "against the files alone" };
  if (assumedNamespace && !flags.namespace)
    note(`Objects that name no namespace were taken to be in ${assumedNamespace}. --namespace chooses another.`);
  const over = (fleet: Fleet) => ({
    checked: checkManifests(files, manifests, {
      fleet,
      context: preflightContext(fleet, { syncNamespaces: flags.syncNamespaces }),
      now: fleet.now(),
    }),
    basis: `against ${flags.snapshot === undefined ? "" : `a snapshot of ${new Date(fleet.now()).toISOString()} of `}${fleet.controlPlane}`,
  });
  if (flags.snapshot === undefined)
    return readFleet(
      flags,
      { breadth: manifests.length > MANY_OBJECTS ? "fleet" : "service" },
      process.stderr.isTTY,
      over,
    );
  return over(await readSnapshot(flags.snapshot));
}

async function run(flags: Flags): Promise<void> {
  const { checked, basis } = await examine(flags);
  console.log(CHECK_FORMATS[flags.output](checked, basis));
  const fails = checked.findings.some(
    ({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(flags.failOn),
  );
  process.exitCode = fails ? 1 : 0;
}

export const checkCommand = () =>
  withConnectFlags(
    new Subcommand("check")
      .description("check manifests before they are applied; exits 1 on an error, and 2 if it cannot run")
      .addOption(
        new Option("-f, --filename <path>", "a file, a folder, or - for standard input; repeatable")
          .argParser((path: string, previous: string[] = []) => [...previous, path])
          .makeOptionMandatory(),
      )
      .addOption(new Option("--offline", "read no cluster, and report only what the files prove").conflicts("snapshot"))
      .option("--snapshot <path>", "lay the files over a snapshot or a dump, and read no cluster")
      .addOption(new Option("-o, --output <format>", "the format").choices(Object.keys(CHECK_FORMATS)).default("text"))
      .addOption(
        new Option("--fail-on <severity>", "the least severity that exits 1")
          .choices(["error", "warning"])
          .default("error"),
      )
      .addOption(syncNamespacesOption()),
  ).action(run);
