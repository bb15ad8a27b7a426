import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureBusybox, ensureCoreDns } from "@/lab/binaries/tools";
import { podPrefix } from "@/lab/shapes/cluster";
import { runContainers } from "@/lab/stand-ins/kubernetes/containers";
import { until } from "@/server/timing";
import { nodeNetwork, podNetwork } from "./kube-proxy";

/** Gives a Node its name server, which reads the member's own Services and slices. */
function nameServer(lab, cluster, node) {
  const [name, corefile] = [`${cluster}-dns`, join(lab.folder, `${cluster}.corefile`)];
  writeFileSync(
    corefile,
    `.:53 {\n bind ${node.address}\n kubernetes cluster.local {\n  kubeconfig ${lab.kubeconfig} ${cluster}\n }\n}\n`,
  );
  const answers = (host) =>
    node.run(ensureBusybox(), "nslookup", "-type=a", `${host}.svc.cluster.local`, node.address).catch(() => "");
  return {
    start: () => node.start(name, ensureCoreDns(), "-conf", corefile),
    stop: () => lab.processes.stop(name),
    /** Waits until a Service's name has an address, or all of these. */
    async knows(host, addresses = ["Name:"]) {
      const isKnown = (answer) => addresses.every((address) => answer.includes(address));
      if (!(await until(async () => isKnown(await answers(host)), 60_000, 100)))
        throw new Error(`${host} does not resolve in ${cluster}: ${lab.processes.log(name)}`);
    },
  };
}

/**
 * Closed network namespaces in which a test's Pod can run: one for each member's Pods, and a Node in each consumer
 * with kube-proxy, CoreDNS and the stand-in kubelet.
 */
export async function runningFleet(lab, consumers, signal) {
  const pods = {};
  for (const [index, cluster] of lab.members.entries())
    pods[cluster] = await podNetwork(lab, `${cluster}-pods`, `${podPrefix(index)}.0.0/16`);
  const nodes = {};
  for (const cluster of consumers) {
    const node = await nodeNetwork(lab, cluster, ...Object.values(pods));
    // What has no other route goes out and is never answered, as a cluster IP does without kube-proxy's rules.
    await node.run("ip", "link", "add", "void", "arp", "off", "up", "type", "veth", "peer", "name", "void-end");
    await node.run("ip", "link", "set", "void-end", "up");
    await node.run("ip", "route", "add", "default", "dev", "void", "src", node.address);
    nodes[cluster] = { ...node, dns: nameServer(lab, cluster, node) };
    nodes[cluster].dns.start();
    const { processes } = lab;
    const host = { api: lab.api(cluster), processes, pid: node.pid, nameserver: node.address };
    runContainers({ ...host, busybox: ensureBusybox() }, signal);
  }
  return {
    pods,
    nodes,
    /** Runs a server for each of the application's Pods, and stops all others. Returns their addresses by cluster. */
    async serve(app, port = 8080) {
      const addresses = {};
      for (const cluster of lab.members) {
        addresses[cluster] = (await app.pods(cluster)).flatMap(({ status }) => status.podIP ?? []);
        await pods[cluster].answerAt(addresses[cluster].map((address) => `${address}:${port}`));
      }
      return addresses;
    },
    /** Drops all that a consumer sends to a provider's Pods. The function that it returns lets it through again. */
    async cut(consumer, provider) {
      const rule = `chain input { type filter hook input priority 0; ip saddr ${nodes[consumer].address} drop; }`;
      await pods[provider].run("nft", `table ip cut { ${rule}; }`);
      return () => pods[provider].run("nft", "delete table ip cut");
    },
  };
}
