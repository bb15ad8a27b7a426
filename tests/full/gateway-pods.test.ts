import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ensureHaproxy } from "@/lab/binaries/haproxy";
import { CLI } from "@/lab/fairlead";
import { targets } from "@/lab/shapes/karmada";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { EU, US, useLab } from "../support/lab";
import { isolatedNetwork } from "../support/netns";

const GATEWAY = "192.0.2.1";
const DECOY = "192.0.2.99";

const RELAY = `const [from, to] = process.argv.slice(1).map(JSON.parse);
net.createServer((near) => stream.pipeline(near, net.connect(to), near, () => {})).listen(from)`;
const POD = `for (const port of [8080, 9090])
  http.createServer(({ socket }, response) => response.end(socket.localAddress + ":" + port)).listen(port, "0.0.0.0")`;
const CLIENT = `const call = () => new Promise((resolve) =>
  http.get("http://${GATEWAY}", { agent: false }, (response) => resolve(response.toArray().then(String))).on("error", ({ code }) => resolve(code)));
(async () => { for (let sent = 0; sent < 30; sent++) console.log(await call()) })()`;

const lab = useLab({ members: [EU, US] });

/** A namespace for one cluster's Pods, with a link to the gateway's and to nothing else. */
async function podNetwork(front, cluster, addresses) {
  const pods = await isolatedNetwork(lab.processes, `${cluster}-pods`);
  await front.run("ip", "link", "add", cluster, "up", "type", "veth", "peer", "name", "eth0", "netns", `${pods.pid}`);
  await pods.run("ip", "link", "set", "eth0", "up");
  for (const address of addresses) {
    await pods.run("ip", "address", "add", `${address}/32`, "dev", "eth0");
    await front.run("ip", "route", "add", address, "dev", cluster);
  }
  await pods.run("ip", "route", "add", GATEWAY, "dev", "eth0");
  pods.start(`${cluster}-server`, process.execPath, "-e", POD);
  return pods;
}

test.runIf(process.platform === "linux" && process.getuid() === 0)(
  "with --pod-backends, requests reach the selected Pods alone, and outlast a cluster that falls silent",
  async () => {
    await ensureHaproxy();
    const providers = [EU, US];
    const app = await lab.deploy({ pods: { [EU]: 2, [US]: 1 } });
    const spec = { types: ["LoadBalancer"], providerClusters: targets(providers) };
    await lab.annotate(await app.share({ providers, consumers: [], gate: false, spec }));
    const podsIn = async (cluster) => (await app.pods(cluster)).map(({ status }) => status.podIP);
    const [eu, us] = await Promise.all(providers.map(podsIn));
    await lab.api(EU).put(handWrittenSlice(app.id, "by-hand", [DECOY, eu[0]], 9090));

    const front = await isolatedNetwork(lab.processes, "gateway-network");
    await front.run("ip", "address", "add", `${GATEWAY}/32`, "dev", "lo");
    await podNetwork(front, EU, [...eu, DECOY]);
    const usNetwork = await podNetwork(front, US, us);
    // The control plane is reached through a socket file, so the namespace needs no link to this machine.
    const [file, port] = [{ path: join(lab.folder, "hub.sock") }, { host: "127.0.0.1", port: lab.proxy.port }].map(
      (end) => JSON.stringify(end),
    );
    lab.processes.start("outer-relay", process.execPath, ["-e", RELAY, file, port]);
    front.start("inner-relay", process.execPath, "-e", RELAY, port, file);
    const flags = ["--kubeconfig", lab.kubeconfig, "--bind", GATEWAY, "--pod-backends"];
    front.start("gateway", process.execPath, CLI, "gateway", ...flags);
    onTestFinished(() => lab.processes.stop("gateway", "SIGTERM"));

    const answerers = async () =>
      [...new Set((await front.run(process.execPath, "-e", CLIENT)).trim().split("\n"))].sort();
    const served = (addresses) => addresses.map((address) => `${address}:8080`).sort();
    await expect.poll(answerers).toEqual(served([...eu, ...us]));
    const decoy = `fetch("http://${DECOY}:9090").then((response) => response.text()).then(console.log)`;
    expect(await front.run(process.execPath, "-e", decoy)).toContain(DECOY);

    // The cluster's packets are now dropped, so the gateway gets no refusal.
    await usNetwork.run("ip", "route", "replace", "blackhole", GATEWAY);
    expect(await answerers()).toEqual(served(eu));
    await expect.poll(() => lab.processes.log("gateway")).toContain(`Port 80 cannot reach ${US}`);

    await app.scale(EU, 1);
    await expect.poll(answerers).toEqual(served(await podsIn(EU)));
  },
);
