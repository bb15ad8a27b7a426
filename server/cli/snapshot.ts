import { serviceKey } from "@/core/fleet/service-id";
import { SERVICE_KINDS } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import { msg } from "@/core/language/text";
import { SAVED_ANNOTATIONS } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { ExpectedError } from "../expected-error";
import { FULL_SIGHT } from "../history/sight";
import { startKeeper } from "../history/thread";
import { checkTarget, saveSnapshot } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import { savedHistoryFile } from "../snapshot/saved-history";
import { Subcommand } from "./environment";
import { historyFrom } from "./history-option";
import { type ConnectFlags, parseServiceName, routesFrom, withConnectFlags } from "./options";
import { notFound, readFleet } from "./read-fleet";
import { type StateFlags, stateDirOption } from "./state-option";
import { note } from "./terminal";

interface Flags extends ConnectFlags, StateFlags {
  out: string;
  history?: true;
}

/** Reads what a console on this machine has recorded. It writes nothing to the state folder. */
async function historyFile(name: ServiceName, flags: Flags): Promise<Record<string, string>> {
  const routes = routesFrom(flags);
  routes.close();
  const { bundle, path, retentionMs, maxBytes } = historyFrom(flags, routes);
  const { keeper, stop } = startKeeper(bundle, { path, retentionMs, maxBytes, readOnly: true });
  const sight = { ...FULL_SIGHT, annotations: SAVED_ANNOTATIONS };
  const histories = await Promise.all(
    SERVICE_KINDS.map(async (kind) => {
      const id = { ...name, kind };
      const { value, fault } = await keeper.service(
        { service: serviceKey(id), alarms: [] },
        sight,
        { now: Date.now(), pending: "stopped" },
        "en",
      );
      if (fault)
        throw new ExpectedError(
          `The history in ${path} cannot be read: ${fault.kind === "newer" ? "a newer Fairlead wrote it" : fault.detail}.`,
          {
            nextStep: "Give the --state-dir of the console, or leave out --history.",
          },
        );
      const { isKnown, hidden: _, ...history } = value;
      return isKnown ? [{ id, history: { ...history, eventsRead: true } }] : [];
    }),
  ).finally(stop);
  if (histories.flat().length === 0) note(`Warning: ${path} has no history of ${serviceTopic(name)}.`);
  return savedHistoryFile(histories.flat());
}

async function run(name: ServiceName | undefined, flags: Flags): Promise<void> {
  if (flags.history && !name) throw new ExpectedError("--history goes with NAMESPACE/NAME.");
  await checkTarget(flags.out);
  const { services, files, manifest } = await readFleet(flags, { name }, true, (fleet) => capture(fleet, name));
  if (name && services === 0) throw notFound(name);
  await saveSnapshot(flags.out, { ...files, ...(name && flags.history && (await historyFile(name, flags))) });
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
