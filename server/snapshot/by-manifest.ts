import { uniq } from "es-toolkit";
import { HUB, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { isKind } from "@/core/objects/kinds";
import { ExpectedError } from "../expected-error";
import type { Candidate } from "./layout";
import { objectsIn } from "./listings";
import { fileStem, type SnapshotManifest } from "./manifest";
import { isNamedAsData } from "./snapshot-file";
import { SnapshotFleet } from "./snapshot-fleet";
import { likeliestTrouble, refusalOf, warningsOfCluster, warningsOfStray } from "./troubles";

const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** snapshot.json says that the kinds were read, so whatever is left out of a file would pass for absent. */
function checkComplete(candidate: Candidate): void {
  const vouchedFor = candidate.files.filter(({ path, isDump }) => isDump || isNamedAsData(path));
  const trouble = refusalOf(candidate) ?? likeliestTrouble(vouchedFor);
  if (trouble) throw trouble;
  const partial = candidate.listings.find(({ doubt }) => doubt);
  if (partial) throw new ExpectedError(`${partial.place}: ${partial.doubt}.`, { nextStep: "Save the whole list." });
}

export function openByManifest(manifest: SnapshotManifest, candidates: Candidate[]): SnapshotFleet {
  const fleet = new SnapshotFleet(manifest.controlPlane);
  fleet.takenAt = Date.parse(manifest.takenAt);
  const used = new Set<Candidate | undefined>();
  for (const name of uniq([...Object.keys(manifest.read), ...Object.keys(manifest.unread ?? {})])) {
    const cluster = sameName(name, manifest.controlPlane) ? HUB : name.toLowerCase();
    const kinds = (manifest.read[name] ?? []).filter(isKind);
    const candidate = candidates.find((each) => sameName(each.name, name) || sameName(each.name, fileStem(name)));
    if (candidate) {
      checkComplete(candidate);
      fleet.warnings.push(...warningsOfCluster(candidate));
    } else if (cluster === HUB)
      throw new ExpectedError(`The snapshot has no file for its control plane, ${name}.`, {
        nextStep: `Add ${fileStem(name)}.json, or correct controlPlane in snapshot.json.`,
      });
    // A file that was lost on the way, emptied or overwritten must not read as a cluster with nothing in it.
    const present = candidate?.files.some(({ isDump }) => isDump);
    if (!present && kinds.length > 0)
      fleet.warnings.push(`snapshot.json lists ${name}, but its file is missing or empty.`);
    used.add(candidate);
    fleet.fill(
      cluster,
      objectsIn(candidate?.listings ?? []),
      present ? kinds.map((kind) => [kind, manifest.covered?.[name]?.[kind] ?? [CLUSTER_TOPIC]]) : [],
    );
    for (const [kind, unknown] of Object.entries(manifest.unread?.[name] ?? {})) {
      if (isKind(kind)) fleet.store.setCoverage(cluster, kind, CLUSTER_TOPIC, unknown as Unknown);
    }
  }
  for (const stray of candidates.filter((candidate) => !used.has(candidate))) {
    fleet.warnings.push(...warningsOfStray(stray));
    if (stray.listings.length > 0) fleet.warnings.push(`Passed over ${stray.name}, as no cluster has that name.`);
  }
  return fleet;
}
