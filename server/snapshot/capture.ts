import { observing } from "@/core/fleet/observing";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { inLanguage } from "@/core/language/text";
import { SAVED_ANNOTATIONS, TRAFFIC_REASON } from "@/core/objects/keys";
import { type FleetObject, KINDS, type Kind } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import { report } from "@/core/report/report";
import { getOrCreate, onlyKeys } from "@/core/util/collections";
import { renderOrFail } from "../fleet/diagnoses";
import type { Fleet } from "../fleet/fleet";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { keyOf } from "../fleet/table";
import { fileStem, MANIFEST_FILE, SNAPSHOT_VERSION, type SnapshotManifest } from "./manifest";

function redact(object: FleetObject): object {
  const { metadata } = object;
  const annotations = "annotations" in metadata ? onlyKeys(metadata.annotations, SAVED_ANNOTATIONS) : undefined;
  const spec =
    object.kind === "Work"
      ? { spec: { ...object.spec, workload: { manifests: object.spec.workload.manifests.map(redact) } } }
      : {};
  // A snapshot holds only Kubernetes' own kinds.
  const event = object.kind === "TrafficEvent" && { kind: "Event", reason: TRAFFIC_REASON };
  return {
    apiVersion: KINDS[object.kind].apiVersion,
    ...object,
    metadata: { ...metadata, annotations },
    ...spec,
    ...event,
  };
}

export interface Capture {
  services: number;
  /** File names with their content. */
  files: Record<string, string>;
  manifest: SnapshotManifest;
}

/** Everything that a diagnosis reads, cluster by cluster and kind by kind. */
function recordReads(fleet: Fleet, name: ServiceName | undefined) {
  const reads = new Map<string, Map<Kind, Set<string>>>();
  const note = (cluster: string, kind: Kind, topic: string) =>
    getOrCreate(
      getOrCreate(reads, cluster, () => new Map()),
      kind,
      () => new Set(),
    ).add(topic);
  const reader: FleetReader = observing(fleet, (cluster, kind, topic) => {
    for (const each of cluster ? [cluster] : fleet.holders(kind, topic)) note(each, kind, topic);
  });
  reader.read(HUB, "Cluster", "/");
  if (!name) reader.read(HUB, "MultiClusterService", "/");
  return { reads, services: diagnoseOnce(fleet, name, 0, reader).map((each) => renderOrFail(each, report)).length };
}

/**
 * Saves only what the diagnosis of one service, or of all, reads. The snapshot then gives the same diagnosis and
 * reveals little else.
 */
export function capture(fleet: Fleet, name: ServiceName | undefined): Capture {
  const { reads, services } = recordReads(fleet, name);
  const controlPlane = fleet.members().some((member) => fileStem(member) === fileStem(fleet.controlPlane).toLowerCase())
    ? `${fleet.controlPlane}-control-plane`
    : fleet.controlPlane;
  const manifest: Required<SnapshotManifest> = {
    version: SNAPSHOT_VERSION,
    takenAt: new Date(fleet.now()).toISOString(),
    controlPlane,
    read: {},
    covered: {},
    unread: {},
  };
  const files: Record<string, string> = {};
  for (const [cluster, kinds] of reads) {
    const label = cluster === HUB ? controlPlane : cluster;
    const objects = new Map<string, FleetObject>();
    const covered = new Map<string, string[]>();
    for (const [kind, topics] of kinds) {
      for (const topic of topics) {
        const { items, unknown } = fleet.read(cluster, kind, topic);
        if (unknown) manifest.unread[label] = { ...manifest.unread[label], [kind]: inLanguage(unknown) };
        else getOrCreate(covered, kind, () => []).push(topic);
        for (const object of items ?? []) objects.set(`${kind} ${keyOf(object)}`, object);
      }
    }
    if (covered.size === 0) continue;
    manifest.read[label] = [...covered.keys()];
    manifest.covered[label] = Object.fromEntries(covered);
    files[`${fileStem(label)}.json`] =
      `${JSON.stringify({ apiVersion: "v1", kind: "List", items: [...objects.values()].map(redact) }, null, 1)}\n`;
  }
  return { services, manifest, files: { [MANIFEST_FILE]: `${JSON.stringify(manifest, null, 1)}\n`, ...files } };
}
