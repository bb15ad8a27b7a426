import { KINDS } from "@/core/objects/kinds";
import { CONTROL_PLANE } from "@/lab/lab";
import { objectPath } from "@/server/kube/paths";

export const NAMESPACE = "upgrade";
/** This is on loopback, and below the ports that the kernel and the lab hand out. */
export const GATEWAY = { host: "127.0.0.2", port: 18_080 };

/** A placeholder for the UID of the control plane's `kube-system` namespace, which differs from lab to lab. */
const OWNER = "UID-OF-KUBE-SYSTEM";
const IN_MEMBERS = ["Namespace", "Node", "Service", "Pod", "EndpointSlice", "ServiceExport", "ServiceImport"];
const IN_HUB = [...IN_MEMBERS, "Deployment", "MultiClusterService", "ResourceBinding", "Work", "Lease", "ConfigMap"];

const ownerIn = async (lab) => (await lab.hub.get("Namespace", undefined, "kube-system")).metadata.uid;

const isOfScene = (kind, { metadata: { namespace, name } }) =>
  kind === "Node" || kind === "Work" || [namespace, name].includes(NAMESPACE) || name.startsWith("fairlead-");

/** The scene's objects in every cluster, untrimmed. */
export async function dumpObjects(lab) {
  const dumped = [];
  for (const cluster of [CONTROL_PLANE, ...lab.members])
    for (const kind of cluster === CONTROL_PLANE ? IN_HUB : IN_MEMBERS) {
      const { items } = await lab.api(cluster).client.request("GET", objectPath(kind));
      for (const item of items.filter((each) => isOfScene(kind, each))) {
        const { uid: _uid, resourceVersion: _version, managedFields = [], ...metadata } = item.metadata;
        const statusManager = managedFields.find(({ subresource }) => subresource === "status")?.manager;
        const object = { apiVersion: KINDS[kind].apiVersion, kind, ...item, metadata };
        dumped.push({ cluster, statusManager, object });
      }
    }
  return JSON.parse(JSON.stringify(dumped).replaceAll(await ownerIn(lab), OWNER));
}

/** Creates the recorded objects in another lab, and returns them as its apiservers hold them. */
export async function restoreObjects(lab, dumped) {
  const restored = [];
  for (const { cluster, statusManager, object } of JSON.parse(
    JSON.stringify(dumped).replaceAll(OWNER, await ownerIn(lab)),
  )) {
    const { client } = lab.api(cluster);
    const { namespace, name } = object.metadata;
    if (object.kind === "Node") await lab.api(cluster).delete("Node", undefined, name);
    let created = await client.request("POST", objectPath(object.kind, namespace), { body: object });
    if (statusManager) {
      const path = `${objectPath(object.kind, namespace, name)}/status?fieldManager=${statusManager}`;
      created = await client.request("PATCH", path, { body: { status: object.status } });
    }
    restored.push({ cluster, ...created });
  }
  return restored;
}
