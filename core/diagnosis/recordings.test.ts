import { once } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isCause } from "@/core/findings/finding";
import { HUB } from "@/core/fleet/reader";
import { KINDS } from "@/core/objects/kinds";
import { report } from "@/core/report/report";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { capture } from "@/server/snapshot/capture";
import { openSnapshot } from "@/server/snapshot/open";
import { SnapshotFleet } from "@/server/snapshot/snapshot-fleet";
import { folderWith } from "@/tests/support/folder";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { causesOf } from "@/tests/support/scene";
import { inLanguage } from "../language/text";

const SEED = 20_260_101;
const MEMBERS = ["member1", "member2", "member3"];

/** A MultiClusterService comes first where an export has the same name. */
const only = (fleet) =>
  diagnoseOnce(fleet, undefined, 0).find(
    (each, _, all) => all.length === 1 || each.flow.id.kind === "MultiClusterService",
  );

/** The same fleet with its text rewritten, its objects reordered, or some of its reads left out. */
function variant(original, { rename = (text) => text, reorder = (objects) => objects, keep = () => true }) {
  const fleet = new SnapshotFleet(original.controlPlane);
  fleet.takenAt = original.takenAt;
  for (const cluster of [HUB, ...reorder(original.members())]) {
    for (const kind of Object.keys(KINDS).filter(
      (each) => original.read(cluster, each, "/").items && keep(cluster, each),
    )) {
      const objects = JSON.parse(rename(JSON.stringify(original.store.all(cluster, kind))), (key, value) =>
        ["endpoints", "ports", "clusters", "providerClusters", "consumerClusters"].includes(key) && Array.isArray(value)
          ? reorder(value)
          : value,
      );
      fleet.store.replace(rename(cluster), kind, "/", reorder(objects));
    }
    if (cluster !== HUB) fleet.captured.set(rename(cluster), true);
  }
  return fleet;
}

const essence = (diagnosis, rename = (text) => text) => ({
  health: diagnosis.health,
  findings: diagnosis.findings
    .map(({ code, cluster, severity, rootCause }) => rename(`${code} ${cluster} ${severity} ${rootCause}`))
    .sort(),
  counts: diagnosis.flow.consumers
    .map(({ cluster, usable, expected }) => rename(`${cluster} ${usable}/${expected}`))
    .sort(),
});

describe.each(RECORDINGS)("$name", (recording) => {
  const {
    name,
    service,
    health,
    causes,
    alsoAllowed,
    consumers = [],
    notes = [],
    never = [],
    mentions = [],
    others = [],
  } = recording;
  // No test changes the fleet, so they share it.
  const open = once(() => openSnapshot(recordingPath(name)));

  test("has the diagnosis that it was staged for", async () => {
    const found = report(only(await open()));
    const matches = (want) => (got) =>
      got === want.code || got === `${want.code}@${want.cluster}` || (!want.cluster && got.startsWith(`${want.code}@`));
    expect(`${found.namespace}/${found.name}`).toBe(service);
    expect(health).toContain(found.health);
    expect(causes.filter((want) => !causesOf(found).some(matches(want)))).toEqual([]);
    expect(causesOf(found).filter((got) => ![...causes, ...alsoAllowed].some((want) => matches(want)(got)))).toEqual(
      [],
    );
    expect(found.consumers).toEqual(expect.arrayContaining(consumers.map((counts) => expect.objectContaining(counts))));
    expect(found.findings).toEqual(expect.arrayContaining(notes.map((note) => expect.objectContaining(note))));
    expect(found.findings.filter(({ code }) => never.includes(code))).toEqual([]);
    const words = found.findings.filter(isCause).map(({ summary, why, fix }) => `${summary} ${why} ${fix}`);
    expect(mentions.filter((text) => !words.join().includes(text))).toEqual([]);
    const healths = diagnoseOnce(await open(), undefined, 0).map((each) => each.health);
    expect(healths.sort()).toEqual([found.health, ...others].sort());
  });

  test("keeps it under other names and in any order", async () => {
    const original = await open();
    const [namespace, serviceName] = service.split("/");
    const [firstWord] = serviceName.split("-");
    const clusterNames = fc.shuffledSubarray(["eu", "eu-west", "eu-west-1", "a", "z9", "imported", ...MEMBERS], {
      minLength: 3,
      maxLength: 3,
    });
    fc.assert(
      fc.property(
        clusterNames,
        fc.stringMatching(/^x[a-z]{3,9}$/),
        fc.infiniteStream(fc.nat()),
        (clusters, word, random) => {
          const names = new Map([
            ...MEMBERS.map((member, index) => [member, clusters[index]]),
            // A name's length can be the fault.
            [firstWord, word.padEnd(firstWord.length, "x").slice(0, firstWord.length)],
            [namespace, `${word}ns`],
          ]);
          const pattern = new RegExp(`(?<![a-zA-Z])(${[...names.keys()].join("|")})(?![a-zA-Z0-9]|":)`, "g");
          const rename = (text) => text.replace(pattern, (found) => names.get(found));
          const reorder = (items) =>
            items
              .map((item) => [random.next().value, item])
              .sort(([a], [b]) => a - b)
              .map(([, item]) => item);
          const renameClusters = (text) => text.replace(/member\d/g, (found) => names.get(found));
          expect(essence(only(variant(original, { rename, reorder })))).toEqual(
            essence(only(original), renameClusters),
          );
        },
      ),
      { seed: SEED, numRuns: 6 },
    );
  });

  test("never accuses a cluster of more when its data is hidden", async () => {
    const original = await open();
    const before = only(original)
      .findings.filter(({ severity }) => severity !== "info")
      .map(({ code, cluster }) => `${code}@${cluster}`);
    const kinds = [
      "Service",
      "EndpointSlice",
      "Pod",
      "Node",
      "Namespace",
      "NetworkPolicy",
      "ServiceExport",
      "ServiceImport",
    ];
    fc.assert(
      fc.property(
        fc.subarray(MEMBERS, { minLength: 1 }),
        fc.oneof(fc.constant(kinds), fc.subarray(kinds, { minLength: 1 })),
        (clusters, hidden) => {
          const after = causesOf(
            only(variant(original, { keep: (cluster, kind) => !clusters.includes(cluster) || !hidden.includes(kind) })),
          );
          expect(
            after.filter(
              (cause) => cause.includes("@") && !cause.startsWith("cluster-unreadable") && !before.includes(cause),
            ),
          ).toEqual([]);
        },
      ),
      { seed: SEED, numRuns: 25 },
    );
  });

  test("keeps its whole report through a snapshot of ours", async () => {
    const original = await open();
    const reopened = await openSnapshot(folderWith(capture(original, undefined).files));
    expect(inLanguage(report(only(reopened)))).toEqual(inLanguage(report(only(original))));
  });
});
