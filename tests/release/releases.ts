import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const folderOf = (version) => join(import.meta.dirname, version);

/** Each folder here holds what the build of one release wrote. */
export const RELEASES = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name: version }) => {
    const path = (file) => join(folderOf(version), file);
    const text = (file) => readFileSync(path(file), "utf8");
    return { version, path, text, json: (file) => JSON.parse(text(file)) };
  });

/** The part of a diagnosis whose meaning is fixed. */
export const countsIn = (services) =>
  Object.fromEntries(
    services.map(({ kind, namespace, name, consumers }) => [
      `${kind} ${namespace}/${name}`,
      Object.fromEntries(consumers.map(({ cluster, usable, expected }) => [cluster, { usable, expected }])),
    ]),
  );

/** Additions are allowed, so this lists only what has been removed. */
export function lacking(released, current) {
  if (released.length === 0) throw new Error("Nothing was read from the release's files.");
  return released.filter((each) => !current.includes(each));
}
