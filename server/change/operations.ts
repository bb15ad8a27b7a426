import { HUB } from "@/core/fleet/reader";
import { type Operation, targetOf } from "@/core/form/operations";
import { msg, type Text } from "@/core/language/text";
import { ANNOTATION } from "@/core/objects/keys";
import { type FleetObject, parseObject } from "@/core/objects/kinds";
import { canonicalJson, onlyKeys } from "@/core/util/collections";
import { objectTitle } from "@/core/util/object-title";
import { memberClient } from "../actor";
import { ExpectedError, statusOf } from "../expected-error";
import { compact } from "../fleet/compact";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath } from "../kube/paths";
import { logWrite } from "../log";
import type { Author } from "./author";
import { withWholeLists } from "./list-patch";
import type { RawObject } from "./yaml";

/** What a write must find as it was: the object's identity, its spec, and the annotations that changes set. */
function intentOf(object: FleetObject): string {
  const annotations = "annotations" in object.metadata ? object.metadata.annotations : {};
  return canonicalJson([
    object.metadata.uid,
    "spec" in object ? object.spec : undefined,
    onlyKeys(annotations, [ANNOTATION.sync, ANNOTATION.consumers, ANNOTATION.drained]),
  ]);
}

export function titleOf(operation: Operation): Text {
  const {
    kind,
    metadata: { namespace, name },
  } = targetOf(operation);
  const title = objectTitle({ kind, namespace, name });
  return operation.verb === "delete" && operation.cluster
    ? msg("{object} in {cluster}", { object: title, cluster: operation.cluster })
    : title;
}

/** Makes one write, or its dry run. A patch or a deletion fails if the object has changed since the write was planned. */
export async function perform(
  fleet: ConnectedFleet,
  author: Author,
  operation: Operation,
  dryRun: boolean,
): Promise<{ before?: RawObject; after?: RawObject }> {
  const {
    kind,
    metadata: { namespace, name },
  } = targetOf(operation);
  const cluster = (operation.verb === "delete" && operation.cluster) || HUB;
  // Karmada's cluster proxy refuses dry runs.
  if (dryRun && cluster !== HUB) return {};
  const client = cluster === HUB ? author.hub : await memberClient(fleet, author, cluster);
  const query = dryRun ? "?dryRun=All" : "";
  const record = (written: RawObject) => {
    if (dryRun) return;
    logWrite({
      by: author.name,
      verb: operation.verb,
      cluster: cluster === HUB ? fleet.controlPlane : cluster,
      kind,
      namespace,
      name,
    });
    const { uid, resourceVersion } = written.metadata;
    const metadata = { namespace, name, uid, resourceVersion };
    author.wrote?.({ verb: operation.verb, kind, metadata, member: cluster === HUB ? undefined : cluster });
    if (operation.verb !== "delete") fleet.store.recordWrite(HUB, parseObject(kind, written));
  };
  if (operation.verb === "create") {
    const after = await client.request<RawObject>("POST", objectPath(kind, namespace) + query, {
      body: operation.body,
    });
    record(after);
    return { after };
  }

  const path = objectPath(kind, namespace, name);
  const before = await client.request<RawObject>("GET", path).catch((error) => {
    if (operation.verb !== "delete" || statusOf(error) !== 404) throw error;
  });
  if (!before) return {};
  if (intentOf(compact(cluster, parseObject(kind, before))) !== intentOf(operation.seen))
    throw new ExpectedError(msg("{object} has just been changed by someone else.", { object: titleOf(operation) }), {
      status: 409,
    });
  const preconditions = { uid: before.metadata.uid, resourceVersion: before.metadata.resourceVersion };
  if (operation.verb === "delete") {
    // `dryRun` must be in the body. When there is a body, an apiserver ignores it in the query and really deletes.
    await client.request("DELETE", path, {
      body: { apiVersion: "v1", kind: "DeleteOptions", preconditions, dryRun: dryRun ? ["All"] : undefined },
    });
    record(before);
    return { before };
  }
  const after = await client.request<RawObject>("PATCH", path + query, {
    body: withWholeLists({ ...operation.body, metadata: { ...operation.body.metadata, ...preconditions } }, before),
  });
  record(after);
  return { before, after };
}
