import { existsSync } from "node:fs";
import { serviceKey } from "@/core/fleet/service-id";
import { SERVICE_KINDS } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import { SAVED_ANNOTATIONS } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { ExpectedError } from "../expected-error";
import type { Routes } from "../fleet/routes";
import { KeeperProcess } from "../history/keeper-process";
import type { HistoryRecord } from "../history/records";
import { FULL_SIGHT } from "../history/sight";
import { describeFault } from "../history/words";
import { savedHistoryFile } from "../snapshot/saved-history";
import { historyFrom } from "./history-option";
import { type ConnectFlags, routesFrom } from "./options";
import type { StateFlags } from "./state-option";
import { note } from "./terminal";

// What the one-off commands do with the history that a console on this machine keeps.

/** Names the user behind the writes of a command. Where no console keeps a history, it starts none. */
export async function addToHistory(records: HistoryRecord[], flags: StateFlags, routes: Routes): Promise<void> {
  const settings = historyFrom(flags, routes);
  if (records.length === 0 || !existsSync(settings.path)) return;
  const holder = new KeeperProcess(settings);
  const { fault } = await holder.call((keeper) => keeper.note(records)).finally(() => holder.stop());
  if (fault) note(`Warning: the history will not say who did this. ${describeFault(fault, settings.path)}`);
}

/** The file that a snapshot carries. It writes nothing to the state folder. */
export async function historyToSave(
  name: ServiceName,
  flags: StateFlags & ConnectFlags,
): Promise<Record<string, string>> {
  const routes = routesFrom(flags);
  routes.close();
  const settings = historyFrom(flags, routes);
  const refusal = (cause: string) =>
    new ExpectedError(`The history in ${settings.path} cannot be read: ${cause}.`, {
      nextStep: "Give the --state-dir of the console, or leave out --history.",
    });
  if (!existsSync(settings.path)) throw refusal("there is no such file");
  const holder = new KeeperProcess({ ...settings, readOnly: true });
  const sight = { ...FULL_SIGHT, annotations: SAVED_ANNOTATIONS };
  const histories = await Promise.all(
    SERVICE_KINDS.map(async (kind) => {
      const id = { ...name, kind };
      const present = { now: Date.now(), pending: "stopped" } as const;
      const { value, fault } = await holder.call((keeper) =>
        keeper.service({ service: serviceKey(id), alarms: [] }, sight, present, "en"),
      );
      if (fault) throw refusal(fault.kind === "newer" ? "a newer Fairlead wrote it" : fault.detail);
      const { isKnown, hidden: _, ...history } = value;
      // The file does not say whether the console that wrote it could read Events.
      return isKnown ? [{ id, history: { ...history, eventsRead: false } }] : [];
    }),
  ).finally(() => holder.stop());
  if (histories.flat().length === 0) note(`Warning: ${settings.path} has no history of ${serviceTopic(name)}.`);
  return savedHistoryFile(histories.flat());
}
