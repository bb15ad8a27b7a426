import { once } from "node:events";
import { createServer } from "node:http";
import type { ServiceName } from "@/core/objects/meta";
import type { Lab } from "./lab";
import { nodeObject } from "./shapes/cluster";

/** Each member has a range of loopback addresses for its Nodes. */
const nodeAddress = (lab: Lab, cluster: string, ordinal = 0) =>
  `127.0.0.${10 * (lab.members.indexOf(cluster) + 1) + ordinal}`;

/** A member's first Node is the one that the lab's EndpointSlices name. */
export const nodeName = (cluster: string, ordinal = 0) => `${cluster}-node${ordinal > 0 ? `-${ordinal}` : ""}`;

/** Gives a member one of its ten possible Nodes, at an address on loopback. */
export async function stageNode(lab: Lab, cluster: string, ordinal = 0): Promise<void> {
  const name = nodeName(cluster, ordinal);
  const api = lab.api(cluster);
  await api.put(ordinal > 0 ? { kind: "Node", metadata: { name } } : nodeObject(cluster, lab.members.indexOf(cluster)));
  const status = {
    addresses: [{ type: "InternalIP", address: nodeAddress(lab, cluster, ordinal) }],
    conditions: [{ type: "Ready", status: "True" }],
  };
  await api.patch("Node", undefined, name, { status }, "status");
}

/** An HTTP server that answers every request with the same text. */
export async function answerAt(host: string, port: number, text: string) {
  const server = createServer({ keepAliveTimeout: 0 }, (_, response) => response.end(text));
  const start = async () => void (await once(server.listen(port, host), "listening"));
  await start();
  return { start, stop: () => server.close().closeAllConnections() };
}

/** Stands in for kube-proxy and the Pods behind it: a Node answers with its name on the Service's first NodePort. */
export async function serveNodePort(lab: Lab, { namespace, name }: ServiceName, cluster: string, ordinal = 0) {
  const port = (await lab.api(cluster).get("Service", namespace, name))?.spec.ports[0]?.nodePort;
  if (!port) throw new Error(`The Service ${namespace}/${name} has no NodePort in ${cluster}.`);
  const host = nodeAddress(lab, cluster, ordinal);
  return { host, port, ...(await answerAt(host, port, nodeName(cluster, ordinal))) };
}
