import { LRUCache } from "lru-cache";
import type { DiffOf } from "@/core/history/changes";
import type { Authored } from "@/core/history/versions";
import { onlyKeys } from "@/core/util/collections";
import { diffLines, toYaml } from "../change/yaml";
import type { Database } from "./database";
import { textOf } from "./rows";
import type { Sight } from "./sight";

const MAX_LINES = 300;

/** Pages poll for the same diffs, and YAML is slow to write. */
const recent = new LRUCache<string, string[]>({ maxSize: 2 ** 22, sizeCalculation: (_, key) => key.length });

function yamlOf(content: string | undefined, { annotations: shown }: Sight): string {
  if (!content) return "";
  const { metadata, spec }: Authored = JSON.parse(content);
  if (shown && metadata.annotations) metadata.annotations = onlyKeys(metadata.annotations, shown);
  return toYaml({ metadata: Object.keys(metadata).length > 0 ? metadata : undefined, spec });
}

export const diffsIn =
  (database: Database, sight: Sight): DiffOf =>
  ({ id, object: { kind, namespace = "" } }) => {
    // Whoever sees a service learns that its policy has changed, but a policy may tell of other services too.
    if (sight.places[kind]?.includes(namespace) === false) return [];
    const { before, after } =
      database.row<{ before?: string; after?: string }>(
        `SELECT ${textOf("before")} AS before, ${textOf("after")} AS after FROM changes WHERE id = ?`,
        id,
      ) ?? {};
    const key = JSON.stringify([before, after, sight.annotations]);
    const lines = recent.get(key) ?? diffLines(yamlOf(before, sight), yamlOf(after, sight));
    recent.set(key, lines);
    return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), " ..."] : lines;
  };
