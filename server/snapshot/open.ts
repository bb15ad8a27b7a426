import { posix } from "node:path";
import { uniq } from "es-toolkit";
import { HUB, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, namespaceTopic } from "@/core/fleet/topics";
import { listed } from "@/core/language/words";
import { type FleetObject, isKind, KINDS, type Kind } from "@/core/objects/kinds";
import { timeOf } from "@/core/objects/meta";
import { kubectl } from "@/core/report/commands";
import { messageOf, Problem, throwAsProblem } from "../problem";
import { parseDocuments } from "./documents";
import { readSnapshotFiles } from "./files";
import {
  type Candidate,
  candidatesUnder,
  controlPlanesAmong,
  findManifest,
  findRoot,
  readFiles,
  readText,
} from "./layout";
import { parseManifest, type SnapshotManifest } from "./manifest";
import { SnapshotFleet } from "./snapshot-fleet";

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** A context's name may hold characters that a file's cannot. */
export const fileStem = (cluster: string) =>
  cluster
    .replace(/[^\w.@-]/g, "_")
    .replace(/^\./, "_")
    .replace(/^snapshot$/i, "_$&");

function fill(fleet: SnapshotFleet, cluster: string, objects: FleetObject[], covered: [Kind, string[]][]): void {
  for (const object of objects) fleet.store.put(cluster, object, true);
  for (const [kind, topics] of covered) {
    for (const topic of topics) fleet.store.setCoverage(cluster, kind, topic, undefined);
  }
  if (cluster !== HUB) fleet.captured.set(cluster, covered.length > 0);
}

function warnOfSkipped(fleet: SnapshotFleet, strays: Candidate[]): void {
  for (const { name, error, declared, objects } of strays) {
    if (error && declared) fleet.warnings.push(`Passed over ${messageOf(error)}`);
    else if (objects.length > 0) fleet.warnings.push(`Passed over ${name}, as no cluster has that name.`);
  }
}

function fromManifest(manifest: SnapshotManifest, candidates: Candidate[]): SnapshotFleet {
  const fleet = new SnapshotFleet(manifest.controlPlane);
  fleet.takenAt = Date.parse(manifest.takenAt);
  const used = new Set<Candidate | undefined>();
  for (const name of uniq([...Object.keys(manifest.read), ...Object.keys(manifest.unread ?? {})])) {
    const cluster = sameName(name, manifest.controlPlane) ? HUB : name.toLowerCase();
    const kinds = (manifest.read[name] ?? []).filter(isKind);
    const candidate = candidates.find((each) => sameName(each.name, name) || sameName(each.name, fileStem(name)));
    if (candidate?.error) throw candidate.error;
    if (!candidate && cluster === HUB)
      throw new Problem(`The snapshot has no file for its control plane, ${name}.`, {
        nextStep: `Add ${fileStem(name)}.json, or correct controlPlane in snapshot.json.`,
      });
    // A file that was lost on the way, or emptied, must not read as a cluster with nothing in it.
    const present = candidate !== undefined && !candidate.blank;
    if (!present && kinds.length > 0)
      fleet.warnings.push(`snapshot.json lists ${name}, but its file is missing or empty.`);
    used.add(candidate);
    fill(
      fleet,
      cluster,
      candidate?.objects ?? [],
      present ? kinds.map((kind) => [kind, manifest.covered?.[name]?.[kind] ?? [CLUSTER_TOPIC]]) : [],
    );
    for (const [kind, unknown] of Object.entries(manifest.unread?.[name] ?? {})) {
      if (isKind(kind)) fleet.store.setCoverage(cluster, kind, CLUSTER_TOPIC, unknown as Unknown);
    }
  }
  warnOfSkipped(
    fleet,
    candidates.filter((candidate) => !used.has(candidate)),
  );
  return fleet;
}

/** A dump of one namespace says nothing of the others, so a member's kinds count only in the namespaces that it shows. */
function coverageByHand({ objects, kinds }: Candidate, isHub: boolean): [Kind, string[]][] {
  const listsNamespaces = objects.some(({ kind, metadata }) => kind === "Namespace" && metadata.name === "kube-system");
  const shown = uniq(
    objects.flatMap(({ kind, metadata }) => (kind === "Namespace" ? metadata.name : (metadata.namespace ?? []))),
  ).map(namespaceTopic);
  const isWhole = (kind: Kind) =>
    isHub || listsNamespaces || shown.length === 0 || (!KINDS[kind].namespaced && kind !== "Namespace");
  return [...kinds].map((kind) => [kind, isWhole(kind) ? [CLUSTER_TOPIC] : shown]);
}

/**
 * A dump does not say when it was taken, so its newest timestamp is used. A Lease's renewal is preferred, because
 * Leases expire by this time.
 */
function newestTime(objects: FleetObject[]): number {
  const newest = (times: (string | undefined)[]) =>
    times.reduce((latest, time) => Math.max(latest, timeOf(time) ?? 0), 0);
  return (
    newest(objects.map((object) => (object.kind === "Lease" ? object.spec.renewTime : undefined))) ||
    newest(
      objects.flatMap(({ metadata }) => [
        metadata.creationTimestamp,
        "managedFields" in metadata ? metadata.managedFields[0]?.time : undefined,
      ]),
    ) ||
    Date.now()
  );
}

function byHand(path: string, candidates: Candidate[]): SnapshotFleet {
  const [hub, ...others] = controlPlanesAmong(candidates);
  if (!hub) {
    throw (
      (candidates.find(({ error, declared }) => error && declared) ?? candidates.find(({ error }) => error))?.error ??
      new Problem(`${path} holds none of Karmada's objects, so its control plane is missing.`, {
        nextStep:
          "Add the output of `kubectl get clusters,multiclusterservices,services,resourcebindings,works -A -o yaml` on Karmada's apiserver.",
      })
    );
  }
  if (others.length > 0)
    throw new Problem(`${listed([hub, ...others].map(({ name }) => name))} each hold Karmada's objects.`, {
      nextStep: "Put the control plane's files in one folder, named after it.",
    });
  if (hub.error) throw hub.error;
  const fleet = new SnapshotFleet(hub.name);
  fleet.takenAt = newestTime(candidates.flatMap(({ objects }) => objects));
  fill(fleet, HUB, hub.objects, coverageByHand(hub, true));

  const registered = hub.objects.filter(({ kind }) => kind === "Cluster").map(({ metadata }) => metadata.name);
  const isMember = ({ name, kinds, error, declared }: Candidate) =>
    registered.length > 0
      ? registered.some((each) => sameName(each, name))
      : kinds.size > 0 || (error !== undefined && declared);
  const rest = candidates.filter((candidate) => candidate !== hub);
  for (const member of rest.filter(isMember)) {
    if (member.error) throw member.error;
    fill(fleet, member.name.toLowerCase(), member.objects, coverageByHand(member, false));
  }
  warnOfSkipped(
    fleet,
    rest.filter((candidate) => !isMember(candidate)),
  );
  return fleet;
}

/** Opens a snapshot of ours, or a dump that someone gathered by hand. */
export async function openSnapshot(path: string): Promise<SnapshotFleet> {
  const fleet = await load(path);
  // The declarations were not dumped, so it would be wrong to report that there are no services.
  const declares =
    fleet.store.serviceTopics(["MultiClusterService", "ServiceExport", "ServiceImport", "Work"]).size > 0;
  if (!declares && !fleet.read(HUB, "MultiClusterService", CLUSTER_TOPIC).items) {
    const command = kubectl(fleet, HUB, undefined, [
      "get",
      "multiclusterservices,serviceexports,serviceimports",
      "-A",
      "-o",
      "yaml",
    ]);
    throw new Problem(`${path} holds no MultiClusterService, ServiceExport or ServiceImport.`, {
      nextStep: `Add the output of \`${command}\` to the file of ${fleet.controlPlane}.`,
    });
  }
  return fleet;
}

async function load(path: string): Promise<SnapshotFleet> {
  const files = await readSnapshotFiles(path).catch(throwAsProblem);
  const manifestFile = findManifest(files);
  const read = await readFiles(files.filter((file) => file !== manifestFile));
  if (!manifestFile) return byHand(path, candidatesUnder(findRoot(read), read));
  const [document] = parseDocuments(manifestFile.path, await readText(manifestFile));
  return fromManifest(
    parseManifest(manifestFile.path, document?.value),
    candidatesUnder(posix.dirname(manifestFile.path), read),
  );
}
