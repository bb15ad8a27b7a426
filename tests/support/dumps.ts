import { join, posix } from "node:path";
import { CORE_SCHEMA, dump, load } from "js-yaml";
import { report } from "@/core/report/report";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { readSnapshotFiles } from "@/server/snapshot/files";
import { openSnapshot } from "@/server/snapshot/open";
import { folderWith } from "./folder";

export const dumpPath = (name) => join(import.meta.dirname, "../dumps", name);

export async function textsIn(archive) {
  const files = await readSnapshotFiles(dumpPath(archive));
  return Object.fromEntries(
    await Promise.all(files.map(async ({ path, bytes }) => [posix.basename(path), String(await bytes())])),
  );
}

/** What kubectl printed for the control plane, and for the namespace `shop` of two members. */
export const GATHERED = await textsIn("kubectl.zip");

export const itemsOf = (text) => load(text, { schema: CORE_SCHEMA }).items;
export const toYaml = (value) => dump(value, { noArrayIndent: true, noRefs: true, sortKeys: true });
export const yamlList = (items) => toYaml({ apiVersion: "v1", items, kind: "List" });

/** The health of each service by its name, and the warnings. */
export async function outcomeAt(path) {
  const fleet = await openSnapshot(path);
  const reports = diagnoseOnce(fleet, undefined, 0).map(report);
  return { ...Object.fromEntries(reports.map(({ name, health }) => [name, health])), warnings: fleet.warnings };
}

/** The gathered files, with some replaced or added. One that is undefined is removed. */
export const gatheredWith = (changes) =>
  folderWith(Object.fromEntries(Object.entries({ ...GATHERED, ...changes }).filter(([, text]) => text !== undefined)));

export const outcomeWith = (changes) => outcomeAt(gatheredWith(changes));

/** The outcome of the gathered files as they are. */
export const SHOP_ONLY = { cart: "healthy", mesh: "healthy", web: "unknown", warnings: [] };
