import { once } from "es-toolkit";
import { parseServiceKey } from "@/core/fleet/service-id";
import type { KeptChange } from "@/core/history/changes";
import type { Turn } from "@/core/history/turns";
import { EDITED_KINDS } from "@/core/history/versions";
import { groupBy, sortedUnique } from "@/core/util/collections";
import type { Database } from "./database";

/** What one user may see of the history, by the rights that they have now. */
export interface Sight {
  /** The namespaces in which they may list each kind. For a kind that is absent, they may everywhere. */
  places: Record<string, string[]>;
  /** The members whose objects they may not see. */
  hidden: string[];
  listsClusters: boolean;
  /** Where it is set, diffs show no other annotations. */
  annotations?: string[];
}

export const FULL_SIGHT: Sight = { places: {}, hidden: [], listsClusters: true };

/** Every name that a user's rights have to be checked for. Those of services and clusters that are gone are among them. */
export function namesIn(database: Database) {
  const column = (sql: string) => sortedUnique(database.rows<{ name?: string }>(sql).flatMap(({ name }) => name ?? []));
  return {
    namespaces: column(
      "SELECT substr(key, 1, instr(key, '/') - 1) AS name FROM services UNION SELECT export_namespace FROM services",
    ),
    clusters: column(
      "SELECT cluster AS name FROM members UNION SELECT cluster FROM turns UNION SELECT cluster FROM episodes WHERE is_outage",
    ),
  };
}

/** Applies a user's sight to what is stored from `since` on. Give `only` where no other service is asked about. */
export function seenThrough(
  database: Database,
  { places, hidden, listsClusters }: Sight,
  since: number,
  only?: string,
) {
  const allowed = new Map(Object.entries(places).map(([kind, namespaces]) => [kind, new Set(namespaces)]));
  const mayList = (kind: string, namespace = "") => allowed.get(kind)?.has(namespace) ?? true;
  const which = only ? "key = ?1" : "?1 IS NULL";
  const services = new Map(
    database
      .rows<{ key: string; id: number; exportNamespace?: string }>(
        `SELECT key, id, export_namespace AS exportNamespace FROM services WHERE ${which}`,
        only,
      )
      .filter(({ key, exportNamespace }) => {
        const { kind, namespace } = parseServiceKey(key);
        return mayList(kind, namespace) && mayList(kind, exportNamespace ?? namespace);
      })
      .map((row) => [row.key, row]),
  );
  const members = once(() =>
    groupBy(
      database.rows<{ key: string; cluster: string }>(
        `SELECT key, cluster FROM services JOIN members ON service = id WHERE ${which} AND ifnull(left_at, ?2) >= ?2`,
        only,
        since,
      ),
      ({ key }) => key,
    ),
  );
  const clustersOf = (service: string) => (members().get(service) ?? []).map(({ cluster }) => cluster);
  /** A service's health and counts tell of all its members. If it was never diagnosed, any might be among them. */
  const hiddenIn = (service: string) =>
    hidden.length === 0 || services.get(service)?.exportNamespace === undefined
      ? hidden[0]
      : clustersOf(service).find((cluster) => hidden.includes(cluster));
  const seesWhole = (service: string) => services.has(service) && hiddenIn(service) === undefined;
  return {
    services,
    mayList,
    clustersOf,
    hiddenIn,
    seesWhole,
    seesTurn: ({ aspect, cluster }: Turn) =>
      !cluster || (listsClusters && !(aspect === "readable" && hidden.includes(cluster))),
    changes: (changes: KeptChange[]) =>
      changes.flatMap((change) => {
        const { kind, namespace } = change.object;
        // Only the objects that users write are on the control plane for certain. The rest tell of members.
        const isOfHub = EDITED_KINDS.some((each) => each === kind);
        const seen = change.services.filter((service) => (isOfHub ? services.has(service) : seesWhole(service)));
        return seen.length > 0 && (kind !== "Event" || mayList(kind, namespace)) ? { ...change, services: seen } : [];
      }),
  };
}

export type Seen = ReturnType<typeof seenThrough>;
