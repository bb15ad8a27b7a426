import { msg } from "@/core/language/text";
import type { ServiceName } from "@/core/objects/meta";
import { ExpectedError } from "../expected-error";
import { checkTarget, saveSnapshot } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import { Subcommand } from "./environment";
import { historyToSave } from "./history-file";
import { type ConnectFlags, parseServiceName, withConnectFlags } from "./options";
import { notFound, readFleet } from "./read-fleet";
import { type StateFlags, stateDirOption } from "./state-option";
import { note } from "./terminal";

interface Flags extends ConnectFlags, StateFlags {
  out: string;
  history?: true;
}

async function run(name: ServiceName | undefined, flags: Flags): Promise<void> {
  if (flags.history && !name) throw new ExpectedError("--history goes with NAMESPACE/NAME.");
  await checkTarget(flags.out);
  const { services, files, manifest } = await readFleet(flags, { name }, true, (fleet) => capture(fleet, name));
  if (name && services === 0) throw notFound(name);
  await saveSnapshot(flags.out, { ...files, ...(name && flags.history && (await historyToSave(name, flags))) });
  for (const [cluster, kinds] of Object.entries(manifest.unread ?? {})) {
    const missed = Object.entries(kinds).filter(([, { why }]) => why !== "not-served");
    if (missed[0]) note(`Not read in ${cluster}: ${missed.map(([kind]) => kind).join(", ")}. ${missed[0][1].message}`);
  }
  console.log(
    String(
      msg(
        "Saved {services, plural, one {# service} other {# services}} from {clusters, plural, one {# cluster} other {# clusters}} to {path}",
        { services, clusters: Object.keys(manifest.read).length, path: flags.out },
      ),
    ),
  );
}

export const snapshotCommand = () =>
  withConnectFlags(
    new Subcommand("snapshot")
      .description("save what a diagnosis needs, and no secret")
      .argument("[namespace/name]", "one service; by default all", parseServiceName)
      .requiredOption("--out <path>", "a new folder, or a file ending in .tar.gz")
      .option("--history", "add the service's last 24 hours, from the console's --state-dir")
      .addOption(stateDirOption()),
  ).action(run);
