import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { HUB } from "@/core/fleet/reader";
import { groupBy } from "@/core/util/collections";
import type { planFleet } from "../fleet/model";
import { objectMaker } from "../fleet/objects";

const indented = (text: string, spaces: number) => text.replace(/^/gm, " ".repeat(spaces));

/** How kubectl writes a list in each format. */
const FORMATS = {
  json: {
    head: '{\n    "apiVersion": "v1",\n    "items": [\n',
    item: (object: unknown, index: number) => (index > 0 ? ",\n" : "") + indented(JSON.stringify(object, null, 4), 8),
    tail: '\n    ],\n    "kind": "List"\n}\n',
  },
  yaml: {
    head: "apiVersion: v1\nitems:\n",
    item: (object: unknown) => dump([object], { noArrayIndent: true, noRefs: true, sortKeys: true, lineWidth: -1 }),
    tail: "kind: List\n",
  },
};

export type Format = keyof typeof FORMATS;

/** Writes one file for each cluster, and returns the folder. */
export async function writeDump(folder: string, format: Format, fleet: ReturnType<typeof planFleet>) {
  const { head, item, tail } = FORMATS[format];
  const { ofFleet } = await objectMaker();
  mkdirSync(folder);
  for (const [cluster, objects] of groupBy(ofFleet(fleet), (each) => each.cluster)) {
    const file = join(folder, `${cluster === HUB ? "karmada" : cluster}.${format}`);
    appendFileSync(file, head);
    for (const [index, { make }] of objects.entries()) {
      const object = make();
      // kubectl hides these unless it is asked for them.
      object.metadata.managedFields = undefined;
      appendFileSync(file, item(object, index));
    }
    appendFileSync(file, tail);
  }
  return folder;
}
