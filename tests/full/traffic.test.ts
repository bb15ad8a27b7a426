import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "@/lab/binaries/find";
import { findKubernetesProgram } from "@/lab/binaries/kubernetes";
import { EU, pathOf, US, useLab } from "../support/lab";
import { isolatedNetwork } from "../support/netns";

const NODE_ADDRESS = "192.0.2.1";

const lab = useLab({ members: [EU, US] });

/** kube-proxy reaches its apiserver through a socket file, so its namespace needs no link to this machine. */
async function lendApiserver(network, port) {
  const socket = join(lab.folder, "apiserver.sock");
  const outer = createServer((near) =>
    near
      .on("error", () => {})
      .pipe(connect(port, "127.0.0.1"))
      .on("error", () => {})
      .pipe(near),
  ).listen(socket);
  onTestFinished(() => void outer.close());
  await once(outer, "listening");
  const inner = `net.createServer((near) => near.on("error", () => {}).pipe(net.connect(process.argv[1])).on("error", () => {}).pipe(near)).listen(${port}, "127.0.0.1")`;
  network.start("relay", process.execPath, "-e", inner, socket);
}

test.runIf(process.platform === "linux" && process.getuid() === 0)(
  "a request to the cluster IP fails before Sync, and reaches the remote Pod after it",
  async () => {
    const kubeProxy = findKubernetesProgram("kube-proxy");
    expect(
      [kubeProxy, findProgram("nft"), findProgram("ip")],
      "this needs kube-proxy, nftables and iproute2",
    ).not.toContain(undefined);
    const app = await (await lab.deploy({ pods: { [EU]: 1 }, serviceIn: [EU, US] })).share({
      providers: [EU],
      consumers: [US],
      gate: false,
    });
    const [
      {
        status: { podIP },
      },
    ] = await app.pods(EU);
    const { clusterIP } = (await lab.api(US).get("Service", app.id.namespace, app.id.name)).spec;
    await lab
      .api(US)
      .patch(
        "Node",
        undefined,
        `${US}-node`,
        { status: { addresses: [{ type: "InternalIP", address: NODE_ADDRESS }] } },
        "status",
      );

    const [node, pod] = await Promise.all(
      ["node-network", "pod-network"].map((name) => isolatedNetwork(lab.processes, name)),
    );
    await node.run("ip", "link", "add", "eth0", "type", "veth", "peer", "name", "eth0", "netns", String(pod.pid));
    for (const [network, address] of [
      [node, NODE_ADDRESS],
      [pod, podIP],
    ]) {
      await network.run("ip", "address", "add", `${address}/32`, "dev", "eth0");
      await network.run("ip", "link", "set", "eth0", "up");
      await network.run("ip", "route", "add", "default", "dev", "eth0");
    }
    pod.start(
      "pod",
      process.execPath,
      "-e",
      `http.createServer((_, response) => response.end("hello from ${EU}")).listen(8080)`,
    );
    await lendApiserver(node, lab.portOf(US));
    const kubeconfig = join(lab.folder, "kube-proxy.config");
    writeFileSync(
      kubeconfig,
      JSON.stringify({ ...JSON.parse(readFileSync(lab.kubeconfig, "utf8")), "current-context": US }),
    );
    // Zeros keep kube-proxy from changing the connection-tracking settings of the whole machine.
    node.start(
      "kube-proxy",
      kubeProxy,
      `--kubeconfig=${kubeconfig}`,
      "--proxy-mode=nftables",
      `--hostname-override=${US}-node`,
      "--oom-score-adj=0",
      "--conntrack-max-per-core=0",
      "--conntrack-tcp-timeout-established=0",
      "--conntrack-tcp-timeout-close-wait=0",
    );

    const script = `fetch(process.argv[1], { signal: AbortSignal.timeout(2000) }).then((response) => response.text(), () => "failed").then(console.log)`;
    const call = async (url) => (await node.run(process.execPath, "-e", script, url)).trim();
    await expect
      .poll(() => node.run("nft", "list", "ruleset").then((rules) => rules + lab.processes.log("kube-proxy")))
      .toContain(`${clusterIP} . tcp . 80`);
    await expect.poll(() => call(`http://${podIP}:8080`)).toBe(`hello from ${EU}`);
    expect(await call(`http://${clusterIP}`)).toBe("failed");

    expect((await lab.run("sync", pathOf(app))).code).toBe(0);
    await expect.poll(() => call(`http://${clusterIP}`)).toBe(`hello from ${EU}`);
    await lab.run("sync", pathOf(app), "--stop");
    await expect.poll(() => call(`http://${clusterIP}`)).toBe("failed");
  },
);
