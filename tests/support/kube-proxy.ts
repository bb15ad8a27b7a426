import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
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
 * The network namespace of all members' Pods. It owns every Pod address, so a call to one without a server is refused
 * at once.
 */
export async function podNetwork(lab) {
  expect(
    [findKubernetesProgram("kube-proxy"), findProgram("nft"), findProgram("ip")],
    "this needs kube-proxy, nftables and iproute2",
  ).not.toContain(undefined);
  const pods = await networkWithAgent(lab.processes, "pods");
  await pods.run("ip", "route", "add", "local", "10.0.0.0/8", "dev", "lo");
  return pods;
}

async function link(node, address, pods, name) {
  await node.run("ip", "link", "add", "eth0", "up", "type", "veth", "peer", "name", name, "netns", String(pods.pid));
  await pods.run("ip", "link", "set", name, "up");
  await node.run("ip", "address", "add", `${address}/32`, "dev", "eth0");
  await node.run("ip", "route", "add", "default", "dev", "eth0");
  await pods.run("ip", "route", "add", address, "dev", name);
}

/** A member's Node: a network namespace with the real kube-proxy, linked only to the Pods' namespace. */
export async function nodeNetwork(lab, cluster, pods) {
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
  await link(node, address, pods, cluster);
  await node.exposePort(lab.portOf(cluster));
  const kubeconfig = join(lab.folder, `${cluster}-kube-proxy.config`);
  writeFileSync(
    kubeconfig,
    JSON.stringify({ ...JSON.parse(readFileSync(lab.kubeconfig, "utf8")), "current-context": cluster }),
  );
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
  return { ...node, caughtUp };
}
