import type { FleetHistory, History } from "@/core/api/types";
import { isCause } from "@/core/findings/finding";
import { serviceKey } from "@/core/fleet/service-id";
import { SERVICE_KINDS } from "@/core/fleet/service-kinds";
import type { AskedPeriod } from "@/core/history/period";
import { EVERY_POLICY_KIND } from "@/core/history/versions";
import { ENGLISH, type Language } from "@/core/language/format";
import { msg } from "@/core/language/text";
import { SAVED_ANNOTATIONS } from "@/core/objects/keys";
import { KINDS, type Kind } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import { describeLack, LIST_CLUSTERS, proxyTo } from "../access/rights";
import { ExpectedError, ignoreExpected, statusOf } from "../expected-error";
import type { FleetQuery } from "../history/read-fleet";
import type { Recorder } from "../history/recorder";
import type { Sight } from "../history/sight";
import { savedHistoryFile } from "../snapshot/saved-history";
import type { Asked, View } from "./view";

const GUARDED_KINDS: Kind[] = [...EVERY_POLICY_KIND, "Event"];

/** The user's rights to all that the history names, or to `only` these namespaces. */
async function sightOf({ rights, console }: View, recorder: Recorder, only?: string[]): Promise<Sight> {
  const confined = console.live?.routes.namespaces;
  // Another console on the same folder may read more namespaces than this one.
  const ofServices = (namespaces: string[]) => Object.fromEntries(SERVICE_KINDS.map((kind) => [kind, namespaces]));
  if (!rights.viewer) return { places: confined ? ofServices(confined) : {}, hidden: [], listsClusters: true };
  const names = await recorder.read((keeper) => keeper.names());
  const placesOf = async (kinds: readonly Kind[], candidates: string[]) => {
    const places = await Promise.all(
      kinds.map(async (kind) => ({
        kind,
        where: await rights.where("list", kind, () => (KINDS[kind].namespaced ? candidates : [])),
      })),
    );
    return Object.fromEntries(
      places.flatMap(({ kind, where }) => (where === "everywhere" ? [] : [[kind, [...where]]])),
    );
  };
  const candidates = (only ?? names.namespaces).filter((namespace) => confined?.includes(namespace) ?? true);
  const services = { ...(confined && ofServices(candidates)), ...(await placesOf(SERVICE_KINDS, candidates)) };
  const reachable = candidates.filter((namespace) =>
    SERVICE_KINDS.some((kind) => services[kind]?.includes(namespace) ?? true),
  );
  const [objects, hidden, listsClusters] = await Promise.all([
    placesOf(GUARDED_KINDS, reachable),
    rights.hiddenAmong(() => [...new Set([...names.clusters, ...console.fleet.members()])]),
    rights.may(LIST_CLUSTERS),
  ]);
  return { places: { ...objects, ...services }, hidden, listsClusters };
}

export async function fleetHistory(view: View, query: FleetQuery, { tag }: Language): Promise<FleetHistory> {
  const { recorder, live } = view.console;
  if (!recorder)
    throw new ExpectedError(msg("A snapshot is one moment, and has no history of the fleet."), { status: 404 });
  const sight = await sightOf(view, recorder);
  const history = await recorder.read((keeper, present) => keeper.fleet(query, sight, present, tag));
  const isPartial =
    sight.hidden.length > 0 || !sight.listsClusters || SERVICE_KINDS.some((kind) => kind in sight.places);
  const scope =
    view.rights.viewer && isPartial
      ? msg("Only what you may see is listed.")
      : live?.routes.namespaces && msg("Only the namespaces that --namespace names are counted.");
  return { ...history, scope, warning: recorder.journal.warning() };
}

/** The history of a service that exists, or of one that is gone. `annotations` are the only ones that its diffs may show. */
export async function serviceHistory(
  view: View,
  asked: Asked,
  period: AskedPeriod,
  { tag }: Language,
  annotations?: string[],
): Promise<History> {
  const { recorder, options } = view.console;
  const kinds = await view.kindsOf(asked);
  let absence: unknown;
  const found = await view.find(asked).catch((error) => {
    // While the control plane cannot be read, it is not known whether the service exists. Its past still is.
    if (!recorder || ![404, 503].includes(statusOf(error) ?? 0)) throw error;
    absence = error;
  });
  if (!recorder) {
    const saved = found && options.savedHistories?.get(serviceKey(found.id));
    if (saved) return saved;
    throw new ExpectedError(msg("A snapshot is one moment, and has no timeline."), { status: 404 });
  }
  const namespaces = found && [asked.namespace, found.shared.flow.declaration.exported.namespace];
  const sight = { ...(await sightOf(view, recorder, namespaces ?? undefined)), annotations };
  const alarms = (found?.seen.findings ?? []).filter(isCause).map(({ code, cluster }) => ({ code, cluster }));
  for (const kind of found ? [found.id.kind] : kinds) {
    const query = { ...period, service: serviceKey({ ...asked, kind }), alarms };
    const { isKnown, hidden, ...history } = await recorder.read((keeper, present) =>
      keeper.service(query, sight, present, tag),
    );
    if (!found && !isKnown) continue;
    const unseen = found?.hidden[0] ?? hidden;
    return {
      ...history,
      warning: recorder.journal.warning(),
      eventsRead:
        !unseen && recorder.readsEvents(asked.namespace) && (sight.places.Event?.includes(asked.namespace) ?? true),
      ...(unseen && { samples: [], moments: [], onsets: [], withheld: describeLack(proxyTo(unseen)) }),
    };
  }
  throw absence;
}

/** The file that a service's snapshot carries. A snapshot is still worth having where the history cannot be read. */
export async function historyToSave(view: View, name: ServiceName): Promise<Record<string, string>> {
  const histories = await Promise.all(
    view.console.monitor.named(name).map(async ({ flow: { id } }) => {
      const history = await serviceHistory(view, id, {}, ENGLISH, SAVED_ANNOTATIONS).catch(ignoreExpected);
      return history && !history.withheld ? [{ id, history }] : [];
    }),
  );
  return savedHistoryFile(histories.flat());
}
