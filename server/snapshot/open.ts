import { posix } from "node:path";
import { HUB } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { kubectl } from "@/core/report/commands";
import { ExpectedError, throwAsExpected } from "../expected-error";
import { openByHand } from "./by-hand";
import { openByManifest } from "./by-manifest";
import { readSnapshotFiles } from "./files";
import { candidatesUnder, findManifest, findRoot } from "./layout";
import { readManifest } from "./manifest";
import { readFiles, readText } from "./read-files";
import { readSavedHistories, SAVED_HISTORY_FILE } from "./saved-history";
import type { SnapshotFleet } from "./snapshot-fleet";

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
    throw new ExpectedError(`${path} holds no MultiClusterService, ServiceExport or ServiceImport.`, {
      nextStep: `Add the output of \`${command}\` to the file of ${fleet.controlPlane}.`,
    });
  }
  return fleet;
}

async function load(path: string): Promise<SnapshotFleet> {
  const files = await readSnapshotFiles(path).catch(throwAsExpected);
  const manifestFile = findManifest(files);
  const historyFile =
    manifestFile &&
    files.find((file) => file.path === posix.join(posix.dirname(manifestFile.path), SAVED_HISTORY_FILE));
  const read = await readFiles(files.filter((file) => file !== manifestFile && file !== historyFile));
  if (!manifestFile) return openByHand(path, candidatesUnder(findRoot(read), read));
  const fleet = openByManifest(
    readManifest(manifestFile.path, await readText(manifestFile)),
    candidatesUnder(posix.dirname(manifestFile.path), read),
  );
  if (historyFile) fleet.histories = await readSavedHistories(readText(historyFile), fleet.warnings);
  return fleet;
}
