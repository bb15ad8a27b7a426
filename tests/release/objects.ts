import { KINDS } from "@/core/objects/kinds";
import { CONTROL_PLANE } from "@/lab/lab";
import { objectPath } from "@/server/kube/paths";

export const NAMESPACE = "upgrade";
/** On loopback, and below the ports that the kernel hands out. */
export const GATEWAY = { host: "127.0.0.2", port: 18_080 };

/** It stands for the UID of the control plane's `kube-system`, which no two labs share. */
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

/** Creates them in another lab. Returns them as its apiservers hold them. */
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
