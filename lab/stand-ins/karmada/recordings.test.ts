import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { expect, test } from "vitest";
import { folderWith } from "@/tests/support/folder";
import { recordingPath } from "@/tests/support/recordings";
import { marked } from "../edits";
import { Switches } from "../switches";
import { HUB, keyOf, World } from "../world";
import { KARMADA_CONTROLLERS } from "./controllers";
import { revisionOf } from "./execution";
import { ANNOTATION, LABEL } from "./keys";
import { claimOf } from "./policies";
import { manifestIn } from "./work";

const MEMBERS = ["member1", "member2", "member3"];
const HUB_KINDS = [
  "Work",
  "ResourceBinding",
  "MultiClusterService",
  "Service",
  "EndpointSlice",
  "ServiceExport",
  "ServiceImport",
];
const MEMBER_KINDS = ["Namespace", "Service", "EndpointSlice", "ServiceExport", "ServiceImport"];

/** The recordings whose state follows from the user's objects alone, each with the parts of Karmada that were off. */
const SITUATIONS = {
  "healthy-one-way": [],
  "healthy-mesh": [],
  "healthy-headless": [],
  "healthy-export": [],
  "address-overlap": [],
  "cluster-typo": [],
  "consumer-tainted": [],
  "deprecated-fields": [],
  "export-crd-missing": [],
  "export-not-propagated": [],
  "import-headless": [],
  "import-missing": [],
  "import-not-propagated": [],
  "import-port-unnamed": [],
  "load-balancer-unserved": [],
  "name-mismatch": [],
  "pods-unready": [],
  "ports-not-filtered": [],
  "selector-mismatch": [],
  "slice-name-taken": [],
  "traffic-policy-local": [],
  "workload-elsewhere": [],
  "gate-off": [["gate"]],
  "agent-not-collecting": [["gate", { cluster: "member3" }]],
  "derived-not-delivered": [["dependencies"]],
};

/** Each object of a recording, with the name of its cluster. */
function read(name) {
  const cwd = folderWith();
  extract({ file: recordingPath(name), cwd, sync: true });
  const files = readdirSync(cwd, { recursive: true });
  return [HUB, ...MEMBERS].flatMap((cluster) => {
    const file = files.find((each) => each.endsWith(`${cluster || "karmada"}.json`));
    return JSON.parse(readFileSync(join(cwd, file), "utf8")).items.map((object) => [cluster, object]);
  });
}

/**
 * Whether a user or a member's own controllers made the object. A member's own slices inherit the labels of their
 * Service.
 */
function isInput(cluster, { kind, metadata }) {
  if (cluster !== HUB) return !metadata.annotations?.[ANNOTATION.workName];
  return !["Work", "ResourceBinding", "EndpointSlice"].includes(kind) && !metadata.name.startsWith("derived-");
}

function asTheUserWroteIt(object) {
  if (object.kind === "MultiClusterService")
    return { ...object, metadata: { ...object.metadata, finalizers: [] }, status: undefined };
  if (object.kind.endsWith("Policy")) return object;
  return marked(marked(object, claimOf()), {
    labels: { [LABEL.mcsId]: undefined, [LABEL.claimedBy]: undefined },
    annotations: { [ANNOTATION.mcsName]: undefined, [ANNOTATION.mcsNamespace]: undefined },
  });
}

/** Runs the controllers until they have nothing more to write. A map stands in for the apiservers. */
function settle(world, switches) {
  for (let revision = 1; revision < 2000; revision++) {
    const write = KARMADA_CONTROLLERS.flatMap((controller) => controller(world)).find(({ needs, object }) =>
      switches.allow(needs, object),
    );
    if (!write) return;
    const { cluster, verb, object, applies } = write;
    expect(verb).not.toBe("delete");
    const generation = object.kind === "EndpointSlice" ? 1 : undefined;
    const stored = JSON.parse(
      JSON.stringify({ ...object, metadata: { uid: `uid-${revision}`, generation, ...object.metadata } }),
    );
    stored.metadata.uid ??= `uid-${revision}`;
    stored.metadata.resourceVersion = String(revision);
    world.set(cluster, stored);
    if (applies)
      world.attempts.set(applies.metadata.uid, { manifest: manifestIn(applies), revision: revisionOf(stored) });
  }
  throw new Error("The controllers never came to rest.");
}

/** IDs are random, so each is replaced by the name of the object that it identifies. */
const namesOfIds = (objects) =>
  new Map(
    objects.flatMap(([cluster, object]) => {
      const label = cluster === HUB && { Work: LABEL.workId, ResourceBinding: LABEL.bindingId }[object.kind];
      const ids = [object.metadata.uid, object.metadata.labels?.[label]];
      return ids.filter(Boolean).map((id) => [id, keyOf(cluster, object)]);
    }),
  );

const BY_APISERVER = [
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "managedFields",
  "clusterIPs",
  "ipFamilies",
  "ipFamilyPolicy",
  "sessionAffinity",
];

/** An object without its messages, its times, a workload's own status and the apiserver's defaults. */
function comparable(object, names) {
  const { status, ...rest } = object;
  const summary = {
    conditions: status?.conditions?.map(({ type, status, reason }) => `${type} ${status} ${reason}`).sort(),
    aggregated: status?.aggregatedStatus?.map(({ clusterName, applied }) => ({ clusterName, applied })),
  };
  const tidy = (value, key) => {
    if (BY_APISERVER.includes(key) || (key === "clusterIP" && value !== "None")) return undefined;
    if (key === "internalTrafficPolicy" && value === "Cluster") return undefined;
    if (key === ANNOTATION.templateGeneration) return "a number";
    if (key === ANNOTATION.appliedPlacement) return tidy(JSON.parse(value));
    if (typeof value !== "object") return names.get(value) ?? value;
    const entries = Object.entries(value ?? {})
      .map(([name, each]) => [name, tidy(each, name)])
      .filter(([, each]) => each !== undefined);
    if (entries.length === 0) return undefined;
    if (!Array.isArray(value)) return Object.fromEntries(entries);
    const items = entries.map(([, each]) => each);
    return ["clusters", "clusterNames"].includes(key)
      ? items.sort((a, b) => (a.name ?? a).localeCompare(b.name ?? b))
      : items;
  };
  return tidy({ ...rest, summary });
}

test.each(Object.entries(SITUATIONS))("from the inputs of %s it writes what Karmada wrote", (name, stopped) => {
  const recorded = read(name);
  const world = new World(MEMBERS);
  for (const [cluster, object] of recorded.filter((each) => isInput(...each)))
    world.set(cluster, cluster === HUB ? asTheUserWroteIt(object) : object);
  const switches = new Switches();
  for (const each of stopped) switches.stop(...each);
  settle(world, switches);

  const kindsIn = (cluster) => (cluster === HUB ? HUB_KINDS : MEMBER_KINDS);
  const written = [HUB, ...MEMBERS].flatMap((cluster) =>
    kindsIn(cluster).flatMap((kind) => world.all(cluster, kind).map((object) => [cluster, object])),
  );
  const names = namesOfIds([...recorded, ...written]);
  const byKey = (objects) =>
    Object.fromEntries(objects.map(([cluster, object]) => [keyOf(cluster, object), comparable(object, names)]));
  const expected = byKey(recorded.filter(([cluster, { kind }]) => kindsIn(cluster).includes(kind)));
  expect(Object.keys(expected).some((key) => key.includes("/Work/"))).toBe(true);
  expect(byKey(written)).toEqual(expected);
});
