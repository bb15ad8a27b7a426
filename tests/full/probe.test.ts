import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { LABEL } from "@/core/objects/keys";
import { DeclaredApp } from "@/lab/declared-app";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { CAN_ROUTE } from "../support/kube-proxy";
import { AP, EU, pathOf, US, useLab } from "../support/lab";
import { probePods } from "../support/probe-pods";
import { runningFleet } from "../support/running-fleet";

const lab = useLab({ reacting: { notReadyAfterMs: 1000 } });
const lifetime = new AbortController();
const fleet = {};

afterAll(() => lifetime.abort());

/** Deploys and shares a service, and waits until the consumers' kube-proxy and name server know it. */
async function stage(namespace, { pods = { [EU]: 2 }, consumers = [US], spec, imported, port } = {}) {
  const app = await DeclaredApp.deploy(lab, { namespace, name: "cart", pods, spec });
  await app[imported ? "exportAndImport" : "share"]({ providers: Object.keys(pods), consumers });
  const addresses = await fleet.serve(app, port);
  const name = imported ? "derived-cart" : "cart";
  for (const cluster of consumers) {
    await fleet.nodes[cluster].caughtUp();
    const records = spec?.clusterIP === "None" ? Object.values(addresses).flat() : undefined;
    await fleet.nodes[cluster].dns.knows(`${name}.${namespace}`, records);
  }
  const { clusterIP } = (await lab.api(consumers[0]).get("Service", namespace, name)).spec;
  return Object.assign(app, { addresses, clusterIP });
}

async function probe(app, ...args) {
  const { code, stdout, stderr } = await lab.run("probe", pathOf(app), "-o", "json", ...args);
  expect(stdout, stderr).not.toBe("");
  for (const cluster of [US, AP]) expect(await probePods(lab.api(cluster))).toEqual([]);
  const [result] = JSON.parse(stdout).results;
  const seen = Object.fromEntries(result.checks.map((check) => [check.target, check.result]));
  return { code, ...result, seen };
}

const each = (addresses, result, port = 8080) =>
  Object.fromEntries(addresses.map((address) => [`${address}:${port}`, result]));

const causesOf = async (app) =>
  (await lab.diagnose(app, "--member", `${AP}=${AP}`)).findings
    .filter(({ rootCause, severity }) => rootCause && severity !== "info")
    .map(({ code, cluster }) => `${code}@${cluster}`);

describe.runIf(CAN_ROUTE)("with real busybox, kube-proxy and CoreDNS", () => {
  beforeAll(async () => {
    Object.assign(fleet, await runningFleet(lab, [US, AP], lifetime.signal));
  });

  test("all answer, a local endpoint too, and no server is sent a byte", async () => {
    const app = await stage("answers", { pods: { [EU]: 2, [US]: 1 } });
    const result = await probe(app);
    expect(result).toMatchObject({
      code: 0,
      outcome: "passed",
      summary: "All answered from us-east: the name, the cluster IP and the Pods of eu-west and us-east.",
      notes: ["Only TCP is tested, and not UDP or SCTP."],
    });
    expect(result.seen).toEqual({
      "cart.answers.svc": app.clusterIP,
      [`${app.clusterIP}:80`]: "Answered",
      ...each([...app.addresses[EU], ...app.addresses[US]], "Answered"),
    });
    for (const { ms } of result.checks) expect(ms).toBeGreaterThanOrEqual(0);
    const visits = [...(await fleet.pods[EU].visits()), ...(await fleet.pods[US].visits())];
    // One for each of the three Pods, and three through the cluster IP.
    expect(visits).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test("DNS fails", async () => {
    const app = await stage("no-dns");
    await fleet.nodes[US].dns.stop();
    onTestFinished(() => void fleet.nodes[US].dns.start());
    expect(await probe(app)).toMatchObject({
      code: 1,
      summary: "DNS failed in us-east: its name server gave no answer.",
      seen: { [`${app.clusterIP}:80`]: "Answered", ...each(app.addresses[EU], "Answered") },
    });
    expect(await causesOf(app)).toEqual(["traffic-test-failed@us-east"]);
  });

  test("the Pods answer and the cluster IP does not, until kube-proxy is back", async () => {
    const app = await stage("no-rules");
    const node = fleet.nodes[US];
    await node.stopKubeProxy();
    expect(await node.call(`http://${app.clusterIP}`)).toEqual({ failed: 1 });
    const failed = await probe(app).finally(node.startKubeProxy);
    expect(failed).toMatchObject({
      code: 1,
      summary:
        "In us-east the Pods answered and the cluster IP did not, on port 80: kube-proxy does not forward the calls.",
      seen: { [`${app.clusterIP}:80`]: "Timed out", ...each(app.addresses[EU], "Answered") },
    });
    await node.caughtUp();
    expect(await causesOf(app)).toEqual(["traffic-test-failed@us-east"]);
    expect((await probe(app)).code).toBe(0);
    expect(await causesOf(app)).toEqual([]);
  });

  test("the only provider times out", async () => {
    const app = await stage("not-joined");
    onTestFinished(await fleet.cut(US, EU));
    expect(await probe(app)).toMatchObject({
      code: 1,
      summary:
        "Connections from us-east to the Pods of eu-west timed out: the pod networks are not joined, or a policy drops the traffic.",
      seen: { [`${app.clusterIP}:80`]: "Timed out", ...each(app.addresses[EU], "Timed out") },
    });
  });

  test("one provider of two is cut off", async () => {
    const app = await stage("one-of-two", { pods: { [EU]: 1, [AP]: 2 } });
    onTestFinished(await fleet.cut(US, AP));
    expect(await probe(app)).toMatchObject({
      code: 1,
      summary:
        "Connections from us-east to the Pods of ap-south timed out: the pod networks are not joined, or a policy drops the traffic.",
      seen: { ...each(app.addresses[EU], "Answered"), ...each(app.addresses[AP], "Timed out") },
    });
    const { providers } = await lab.diagnose(app);
    expect(Object.fromEntries(providers.map(({ cluster, edge }) => [cluster, edge.test.state]))).toEqual({
      [EU]: "passed",
      [AP]: "failed",
    });
  });

  test("nothing listens on the target port, until it is mended", async () => {
    const app = await stage("wrong-port", { port: 9090 });
    expect(await probe(app)).toMatchObject({
      code: 1,
      summary: "Pods of eu-west refused port 8080: nothing listens on the target port.",
      seen: { [`${app.clusterIP}:80`]: "Refused", ...each(app.addresses[EU], "Refused") },
    });
    expect(await causesOf(app)).toEqual(["traffic-test-failed@eu-west"]);
    await lab.hub.patch("Service", "wrong-port", "cart", { spec: { ports: [{ ...HTTP_PORT, targetPort: 9090 }] } });
    await lab.fleet.settled();
    await fleet.nodes[US].caughtUp();
    expect(await probe(app)).toMatchObject({ code: 0, seen: each(app.addresses[EU], "Answered", 9090) });
  });

  test("a headless Service has no cluster IP, and its name leads to the Pods", async () => {
    const app = await stage("headless", { spec: { clusterIP: "None" } });
    const { seen, ...result } = await probe(app);
    expect(result).toMatchObject({ code: 0, summary: "All answered from us-east: the name and the Pods of eu-west." });
    expect(seen).toEqual({ "cart.headless.svc": expect.any(String), ...each(app.addresses[EU], "Answered") });
    expect(seen["cart.headless.svc"].split(" and ").sort()).toEqual(app.addresses[EU].sort());
  });

  test("an import is called by its derived name", async () => {
    const app = await stage("imported", { imported: true });
    expect(await probe(app)).toMatchObject({
      code: 0,
      seen: { "derived-cart.imported.svc": app.clusterIP, [`${app.clusterIP}:80`]: "Answered" },
    });
  });

  test("a Work takes the Pod to a member with no route, and brings back its report", async () => {
    const app = await stage("by-work", { consumers: [AP] });
    expect(await probe(app)).toMatchObject({
      code: 0,
      seen: { [`${app.clusterIP}:80`]: "Answered", ...each(app.addresses[EU], "Answered") },
    });
    expect(await lab.hub.list("Work", { labelSelector: LABEL.probe })).toEqual([]);
  });

  test("a UDP port is left out, and said to be", async () => {
    const ports = [HTTP_PORT, { name: "stats", port: 8125, protocol: "UDP" }];
    const result = await probe(await stage("udp", { spec: { ports } }));
    expect(result.notes).toEqual(["The Service also uses UDP, which the test leaves out."]);
    expect(Object.keys(result.seen).filter((target) => target.endsWith(":8125"))).toEqual([]);
  });

  test("an image that cannot be pulled says nothing of the network", async () => {
    const app = await stage("no-image");
    expect(await probe(app, "--image", "example.com/absent:1")).toMatchObject({
      code: 2,
      summary: "Could not test from us-east: the image cannot be pulled.",
    });
    expect(await causesOf(app)).toEqual([]);
  });

  test("the script itself skips loopback and link-local addresses, and takes no argument for code", async () => {
    const app = await stage("guarded");
    await fleet.nodes[US].run("ip", "-6", "address", "add", "fd00:5::1/128", "dev", "lo");
    const pod = parse((await lab.run("probe", pathOf(app), "--dry-run")).stdout);
    const addresses = ["127.0.0.1", "169.254.0.1", "::1", "fe80::1", "fd00:5::1"];
    pod.spec.containers[0].args = ["x; echo injected", "a", ...addresses.flatMap((address) => [address, "1"])];
    await lab.api(US).put(pod);
    onTestFinished(() => lab.api(US).delete("Pod", "guarded", pod.metadata.name));
    const report = async () =>
      (await probePods(lab.api(US)))[0].status.containerStatuses?.[0].state.terminated?.message.split("\n");
    await expect
      .poll(report)
      .toEqual([
        expect.stringMatching(/^(dns|error) /),
        ...["0 skipped", "1 skipped", "2 skipped", "3 skipped", expect.stringMatching(/^4 refused \d+$/), "end", ""],
      ]);
  });

  test("a provider that is not ready: a dead apiserver is told from dead Pods", async () => {
    const app = await stage("down");
    await lab.stopApiserver(EU);
    await expect
      .poll(async () => (await lab.hub.get("Cluster", undefined, EU)).status.conditions[0].status)
      .toBe("False");
    const outage = async () => (await lab.diagnose(app)).findings.find(({ code }) => code === "cluster-not-ready");

    expect(await probe(app)).toMatchObject({
      code: 0,
      notes: expect.arrayContaining([expect.stringContaining("a drain would take working endpoints away")]),
    });
    expect((await outage()).summary).toBe("eu-west is not ready, but its Pods answered a traffic test.");

    onTestFinished(await fleet.cut(US, EU));
    expect(await probe(app)).toMatchObject({
      code: 1,
      summary: "eu-west was down, and its Pods did not answer us-east either.",
    });
    expect(await outage()).toMatchObject({
      summary: "eu-west is not ready, and calls to its Pods failed in a test.",
      fix: expect.stringMatching(/^Drain the cluster/),
    });
    expect(await causesOf(app)).toEqual(["cluster-not-ready@eu-west"]);
  });
});
