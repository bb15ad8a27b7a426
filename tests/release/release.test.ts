import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { describe, expect, test } from "vitest";
import { openApiDocument } from "@/core/api/openapi";
import { CATALOGUE } from "@/core/findings/catalogue";
import { HUB } from "@/core/fleet/reader";
import { ANNOTATION } from "@/core/objects/keys";
import { report } from "@/core/report/report";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { folderWith } from "../support/folder";
import { breakingChanges } from "./openapi";
import { countsIn, lacking, RELEASES } from "./releases";

describe.each(RELEASES)("of release $version", ({ json, path }) => {
  test("every route, parameter and field is kept, and no enum of health has grown", () => {
    expect(breakingChanges(json("openapi.json"), openApiDocument("next"))).toEqual([]);
  });

  test("every finding code is kept", () => {
    expect(lacking(json("openapi.json").components.schemas.Code.enum, Object.keys(CATALOGUE))).toEqual([]);
  });

  test("every annotation is kept", () => {
    expect(lacking(json("annotations.json"), Object.values(ANNOTATION))).toEqual([]);
  });

  test("a snapshot opens whole", async () => {
    const cwd = folderWith();
    await extract({ file: path("snapshot.tar.gz"), cwd });
    const saved = (name) => JSON.parse(readFileSync(join(cwd, `${name}.json`), "utf8"));
    const { controlPlane, takenAt, read } = saved("snapshot");
    const fleet = await openSnapshot(path("snapshot.tar.gz"));
    expect([fleet.warnings, fleet.controlPlane, fleet.now()]).toEqual([[], controlPlane, Date.parse(takenAt)]);
    const nameOf = ({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`;
    for (const [cluster, kinds] of Object.entries(read)) {
      const opened = kinds.flatMap((kind) => fleet.store.all(cluster === controlPlane ? HUB : cluster, kind));
      expect(opened.map(nameOf).sort(), cluster).toEqual(saved(cluster).items.map(nameOf).sort());
    }
  });

  test("a snapshot gives the same services, with the same usable and expected", async () => {
    const services = diagnoseOnce(await openSnapshot(path("snapshot.tar.gz")), undefined, 0).map(report);
    expect(countsIn(services)).toEqual(json("snapshot-counts.json"));
  });
});
