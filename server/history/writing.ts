import { mapValues } from "es-toolkit";
import { getOrCreate } from "@/core/util/collections";
import type { Database, Value } from "./database";
import type { HistoryRecord } from "./records";

/** Writes records within a transaction that the caller has begun. */
export function writeRecords(database: Database, run: number | undefined, records: HistoryRecord[]): void {
  const interned = (table: string, column: string) => {
    const ids = new Map<string, number>();
    return (value: string) =>
      getOrCreate(
        ids,
        value,
        () =>
          database.value<number>(`SELECT id FROM ${table} WHERE ${column} = ?`, value) ??
          database.run(`INSERT INTO ${table} (${column}) VALUES (?)`, value),
      );
  };
  const [textId, serviceId] = [interned("texts", "body"), interned("services", "key")];
  const put = (table: string, row: Record<string, Value>, onConflict?: string) => {
    const columns = Object.keys(row);
    const values = `${table} (${columns.join()}) VALUES (${columns.map(() => "?").join()})`;
    return database.run(
      onConflict ? `INSERT INTO ${values} ON CONFLICT ${onConflict}` : `REPLACE INTO ${values}`,
      ...Object.values(row),
    );
  };

  for (const record of records) {
    switch (record.type) {
      case "sight":
        put("sights", { began_at: record.from, ended_at: record.to });
        break;
      case "known": {
        const { sort, key, json } = record;
        if (json) put("last_known", { sort, key, value: json });
        else database.run("DELETE FROM last_known WHERE sort = ? AND key = ?", sort, key);
        break;
      }
      case "service": {
        const service = serviceId(record.service);
        database.run(
          "UPDATE services SET export_namespace = ifnull(?, export_namespace) WHERE id = ?",
          record.exportNamespace,
          service,
        );
        database.run("UPDATE members SET left_at = ? WHERE service = ? AND left_at IS NULL", record.at, service);
        for (const cluster of record.clusters) put("members", { service, cluster });
        break;
      }
      case "sample":
        put("samples", { service: serviceId(record.service), at: record.at, run, counts: textId(record.counts) });
        break;
      case "moment": {
        const { service, at, source, state, text, onset, event, withdraws } = record;
        if (withdraws)
          database.run(
            "DELETE FROM moments WHERE id = (SELECT max(id) FROM moments WHERE service = ? AND alarm = ?)",
            serviceId(service),
            withdraws,
          );
        else
          put("moments", {
            ...{ service: serviceId(service), at, source, state, text: textId(text), event },
            ...{ alarm: onset?.alarm, at_least: onset?.atLeast },
          });
        break;
      }
      case "episode": {
        const { id: name, key, code, severity, cluster, part, peak, ending, words } = record;
        const row = {
          ...{ name, key, code, severity, cluster, part, peak, ending },
          ...{
            is_outage: record.isOutage,
            began_at: record.beganAt,
            at_least: record.atLeast,
            ended_at: record.endedAt,
          },
          ...(words && mapValues(words, textId)),
        };
        const updates = Object.keys(row).map((column) => `${column} = excluded.${column}`);
        put("episodes", row, `(name) DO UPDATE SET ${updates.join()}`);
        break;
      }
      case "spell":
        put("spells", {
          episode: database.value<number>("SELECT id FROM episodes WHERE name = ?", record.episode),
          service: serviceId(record.service),
          ...{ began_at: record.beganAt, ended_at: record.endedAt, health: record.health, is_error: record.isError },
          consumers: textId(JSON.stringify(record.consumers)),
        });
        break;
      case "turn": {
        const { at, aspect, cluster, problem, state, text } = record;
        put("turns", { at, aspect, cluster, problem, state, text: textId(text) });
        break;
      }
      case "change": {
        const { at, verb, object, revision, manager, action, user, target, note, before, after } = record;
        const change = put("changes", {
          ...{ at, verb, revision, manager, action, user, target, note },
          ...{ kind: object.kind, namespace: object.namespace, name: object.name },
          ...{ at_latest: record.atLatest === true, before: before && textId(before), after: after && textId(after) },
        });
        for (const service of record.services) put("changed_services", { change, service: serviceId(service) });
        break;
      }
      case "own-write": {
        const { revision, at, action, user, target } = record;
        put("own_writes", { revision, at, action, user, target });
      }
    }
  }
}
