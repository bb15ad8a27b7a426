import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@/lab/binaries/find";
import { findKubernetesProgram } from "@/lab/binaries/kubernetes";
import { nodeName } from "@/lab/gateway";
import { handWrittenSlice, service } from "@/lab/shapes/kubernetes";
import { until } from "@/server/timing";
import { networkWithAgent } from "./netns";

export const CAN_ROUTE = process.platform === "linux" && process.getuid() === 0;

const MARKER = { namespace: "default", name: "marker" };
const MARKER_ADDRESS = "192.0.2.200";

/**
 * The network namespace of some Pods, by default those of all members. It owns every address in its range, so a call to
 * one without a server is refused at once.
 */
export async function podNetwork(lab, name = "pods", range = "10.0.0.0/8") {
  if (!findKubernetesProgram("kube-proxy") || !findProgram("nft") || !findProgram("ip"))
    throw new Error("This needs kube-proxy, nftables and iproute2.");
  const pods = await networkWithAgent(lab.processes, name);
  await pods.run("ip", "route", "add", "local", range, "dev", "lo");
  return { ...pods, range };
}

async function link(node, address, pods, name, device) {
  await node.run("ip", "link", "add", device, "up", "type", "veth", "peer", "name", name, "netns", String(pods.pid));
  await pods.run("ip", "link", "set", name, "up");
  await node.run("ip", "address", "add", `${address}/32`, "dev", device);
  await node.run("ip", "route", "add", pods.range, "dev", device);
  await pods.run("ip", "route", "add", address, "dev", name);
}

/** A member's Node: a network namespace with the real kube-proxy, linked only to the Pods' namespaces. */
export async function nodeNetwork(lab, cluster, ...podNetworks) {
  const api = lab.api(cluster);
  const address = `192.0.2.${lab.members.indexOf(cluster) + 1}`;
  await api.patch(
    "Node",
    undefined,
    nodeName(cluster),
    { status: { addresses: [{ type: "InternalIP", address }] } },
    "status",
  );
  const node = await networkWithAgent(lab.processes, nodeName(cluster));
  for (const [index, pods] of podNetworks.entries()) await link(node, address, pods, cluster, `eth${index}`);
  await node.exposePort(lab.portOf(cluster));
  const kubeconfig = join(lab.folder, `${cluster}-kube-proxy.config`);
  writeFileSync(
    kubeconfig,
    JSON.stringify({ ...JSON.parse(readFileSync(lab.kubeconfig, "utf8")), "current-context": cluster }),
  );
  const startKubeProxy = () =>
    node.start(
      `${cluster}-kube-proxy`,
      findKubernetesProgram("kube-proxy"),
      `--kubeconfig=${kubeconfig}`,
      "--proxy-mode=nftables",
      `--hostname-override=${nodeName(cluster)}`,
      "--iptables-min-sync-period=10ms",
      "--oom-score-adj=0",
      // Zeros keep kube-proxy from changing the connection-tracking settings of the whole machine.
      "--conntrack-max-per-core=0",
      "--conntrack-tcp-timeout-established=0",
      "--conntrack-tcp-timeout-close-wait=0",
    );
  startKubeProxy();
  /** Leaves the Node as one on which kube-proxy never ran. */
  async function stopKubeProxy() {
    await lab.processes.stop(`${cluster}-kube-proxy`);
    await node.run("nft", "flush", "ruleset");
  }

  let port = 10_000;
  /**
   * A watch delivers changes in order. Once kube-proxy's rules show a new Service and a new slice, they show every
   * earlier change too.
   */
  async function caughtUp() {
    port++;
    await api.put(service(MARKER, { selector: undefined, ports: [{ name: "http", port }] }));
    await api.put(handWrittenSlice(MARKER, MARKER.name, [MARKER_ADDRESS], port));
    const isMarked = (rules) => rules.includes(` . tcp . ${port} `) && rules.includes(`${MARKER_ADDRESS}/${port}`);
    if (!(await until(async () => isMarked(await node.run("nft", "list", "ruleset")), 60_000)))
      throw new Error(`kube-proxy in ${cluster} did not follow: ${lab.processes.log(`${cluster}-kube-proxy`)}`);
  }
  return { ...node, address, caughtUp, startKubeProxy, stopKubeProxy };
}
