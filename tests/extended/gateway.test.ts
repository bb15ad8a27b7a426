import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { failureKey } from "@/core/flow/engine-status";
import { parseReport } from "@/core/gateway/status";
import { GATEWAY_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { ensureHaproxy } from "@/lab/binaries/haproxy";
import { startFairlead } from "@/lab/fairlead";
import { answerAt, nodeName, serveNodePort, stageNode } from "@/lab/gateway";
import { CONTROL_PLANE } from "@/lab/lab";
import { freePorts } from "@/lab/processes/ports";
import { targets } from "@/lab/shapes/karmada";
import { HTTP_PORT, handWrittenSlice } from "@/lab/shapes/kubernetes";
import { until } from "@/server/timing";
import { folderWith } from "../support/folder";
import { EU, pathOf, US, useLab } from "../support/lab";
import { grantRoles } from "../support/roles";

/** Not 127.0.0.1, so that a test can run a backend there on the same port. */
const HOST = "127.0.0.2";
const ELSEWHERE = "127.0.0.3";
const NODES = [[EU], [US], [US, 1], [US, 2]];
const [EU_NODE, ...US_NODES] = NODES.map((node) => nodeName(...node));

const lab = useLab({ members: [EU, US] });
let haproxy: string;

beforeAll(async () => {
  haproxy = await ensureHaproxy();
  await Promise.all(NODES.map((node) => stageNode(lab, ...node)));
});

afterEach(async () => {
  for (const { metadata } of await lab.hub.list("MultiClusterService"))
    await lab.hub.delete("MultiClusterService", metadata.namespace, metadata.name);
});

function startGateway(...args) {
  const gateway = startFairlead(lab.processes, ["gateway", "--kubeconfig", lab.kubeconfig, "--bind", HOST, ...args]);
  onTestFinished(async ({ task }) => {
    await gateway.stop();
    if (task.result?.state === "fail") console.error(gateway.output());
  });
  const pids = () => [...gateway.output().matchAll(/listens as process (\d+)/g)].map(([, pid]) => Number(pid));
  return { ...gateway, pids };
}

async function closedWithTest(opening) {
  const server = await opening;
  onTestFinished(server.stop);
  return server;
}

const freePort = async () => (await freePorts(1))[0];

/** A LoadBalancer service whose Nodes all answer. */
async function balanced({ pods = { [EU]: 1 }, port, spec, ports, optIn = true, ...options } = {}) {
  port ??= await freePort();
  const app = await lab.deploy({
    pods,
    spec: { type: "NodePort", ports: [{ ...HTTP_PORT, port }], ...spec },
    ...options,
  });
  const providers = options.serviceIn ?? Object.keys(pods);
  const served = spec?.type === "ClusterIP" ? [] : NODES.filter(([cluster]) => providers.includes(cluster));
  const nodes = await Promise.all(served.map((node) => closedWithTest(serveNodePort(lab, app.id, ...node))));
  const declared = { types: ["LoadBalancer"], providerClusters: targets(providers), ports };
  await app.share({ providers, consumers: [], gate: false, spec: declared });
  if (optIn) await lab.annotate(app);
  return Object.assign(app, { port, nodes });
}

const published = () => lab.hub.get("ConfigMap", KARMADA_NAMESPACE, GATEWAY_NAME);
const reportOf = async ({ id }) => parseReport((await published())?.data[failureKey(id)]);
const refusalsOf = async (app) => (await reportOf(app))?.refusals;
const backendsOf = async (app) =>
  (await reportOf(app))?.listeners[0]?.clusters.map(
    ({ cluster, kind, endpoints, up, total }) => `${cluster} ${kind} x${endpoints} ${up}/${total}`,
  );
const ingressOf = async ({ id }) =>
  (await lab.hub.get("MultiClusterService", id.namespace, id.name)).status.loadBalancer.ingress;
const setIngress = (api, kind, { id }, ingress) =>
  api.patch(kind, id.namespace, id.name, { status: { loadBalancer: { ingress } } }, "status");

/** Sends one request on a new connection. Returns the name of the Node that answered, or the error's code. */
const call = ({ port }, host = HOST) =>
  new Promise((resolve) => {
    const fail = (error) => resolve(error.code);
    get({ host, port, agent: false }, (response) => response.toArray().then((body) => resolve(body.join("")), fail)).on(
      "error",
      fail,
    );
  });

async function tally(app, amount) {
  const counts = {};
  for (let sent = 0; sent < amount; sent++) {
    const answer = await call(app);
    counts[answer] = (counts[answer] ?? 0) + 1;
  }
  return counts;
}
const answerers = async (app) => Object.keys(await tally(app, 24)).sort();
const isServed = (app) => expect.poll(() => call(app)).toContain("-node");

/** Sends requests non-stop while `work` runs, and returns every answer that did not come from a Node. */
async function failuresDuring(app, work) {
  const answers = [];
  let busy = true;
  const callers = Array.from({ length: 4 }, async () => {
    while (busy) answers.push(await call(app));
  });
  const moreAnswers = (before = answers.length) => expect.poll(() => answers.length).toBeGreaterThan(before + 20);
  try {
    await moreAnswers();
    await work(answers);
    await moreAnswers();
  } finally {
    busy = false;
    await Promise.all(callers);
  }
  return answers.filter((answer) => !answer.includes("-node"));
}

/** Returns a function that sends a request on one connection, which stays open. */
function keptConnection({ port }) {
  const open = connect(port, HOST);
  const close = () => void open.destroy();
  onTestFinished(close);
  const ask = async () => {
    open.write("GET / HTTP/1.1\r\nHost: cart\r\n\r\n");
    return String((await once(open, "data"))[0]);
  };
  return Object.assign(ask, { close });
}

/** A process that has ended may wait as a zombie for a parent that never asks. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A script that runs one line of shell and then the real HAProxy. */
function wrappedHaproxy(line) {
  const path = join(folderWith(), "haproxy");
  writeFileSync(path, `#!/bin/sh\n${line}\nexec ${haproxy} "$@"\n`, { mode: 0o755 });
  return path;
}

describe("traffic", () => {
  test("is shared by ready endpoints, whatever the number of Nodes, and goes on when a cluster dies", async () => {
    const app = await balanced({ pods: { [EU]: 3, [US]: 1 } });
    const [eu, us] = app.nodes;
    startGateway();
    const shareOfEu = async () => (await tally(app, 200))[EU_NODE] / 200;
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x3 1/1`, `${US} node-port x1 3/3`]);
    await expect.poll(() => ingressOf(app)).toEqual([{ ip: HOST }]);
    expect(await reportOf(app)).toMatchObject({
      address: HOST,
      listeners: [{ port: app.port, name: "http", clusters: [{ addresses: [`${eu.host}:${eu.port}`] }, {}] }],
      refusals: [],
    });
    expect(await shareOfEu()).toBeCloseTo(0.75, 1);

    us.stop();
    await app.scale(US, 3);
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x3 1/1`, `${US} node-port x3 2/3`]);
    expect(await shareOfEu()).toBeCloseTo(0.5, 1);

    // A connection that is open when its server dies is lost under any balancer, so the cluster dies between calls.
    eu.stop();
    expect(await answerers(app)).toEqual(US_NODES.slice(1));
    await expect.poll(() => backendsOf(app)).toContain(`${EU} node-port x3 0/1`);
    await eu.start();
    await expect.poll(() => answerers(app)).toContain(EU_NODE);
  });

  test("loses no request to 100 changes of backends, which need no reload", async () => {
    const app = await balanced({
      pods: {},
      serviceIn: [US],
      spec: { selector: undefined, externalTrafficPolicy: "Local" },
    });
    const moveTo = (node) => {
      const slice = handWrittenSlice(app.id, "by-hand", ["10.12.0.1"]);
      return lab.api(US).put({ ...slice, endpoints: slice.endpoints.map((each) => ({ ...each, nodeName: node })) });
    };
    await moveTo(US_NODES[0]);
    const gateway = startGateway();
    await isServed(app);
    const failures = await failuresDuring(app, async (answers) => {
      for (let change = 1; change <= 100; change++) {
        const node = US_NODES[change % 3];
        await moveTo(node);
        const before = answers.length;
        expect(await until(() => answers.includes(node, before), 40_000, 2)).toBe(true);
      }
    });
    expect(failures).toEqual([]);
    expect(await answerers(app)).toEqual([US_NODES[100 % 3]]);
    expect(gateway.pids()).toHaveLength(1);
  });

  test("loses no request, and no open connection, as other services come and go", async () => {
    const [app, other] = await Promise.all([balanced(), balanced({ optIn: false })]);
    const gateway = startGateway();
    await isServed(app);
    const ask = keptConnection(app);
    expect(await ask()).toContain(EU_NODE);
    const failures = await failuresDuring(app, async () => {
      for (let round = 0; round < 5; round++) {
        await lab.annotate(other);
        await isServed(other);
        await lab.annotate(other, null);
        await expect.poll(() => call(other)).toBe("ECONNREFUSED");
      }
    });
    expect(failures).toEqual([]);
    expect(await ask()).toContain(EU_NODE);
    expect(gateway.pids()).toHaveLength(11);
    ask.close();
    await expect.poll(() => gateway.pids().filter(isAlive)).toHaveLength(1);
  });

  test("goes only to Nodes with a ready endpoint under externalTrafficPolicy Local", async () => {
    const app = await balanced({ pods: { [EU]: 1, [US]: 2 }, spec: { externalTrafficPolicy: "Local" } });
    startGateway();
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x1 1/1`, `${US} node-port x2 1/1`]);
    expect(await answerers(app)).toEqual([EU_NODE, US_NODES[0]]);
    await app.scale(EU, 0);
    await expect.poll(() => backendsOf(app)).toContain(`${EU} node-port x0 0/0`);
    expect(await answerers(app)).toEqual([US_NODES[0]]);
  });

  test("prefers a provider's own load balancer, by address or by name", async () => {
    const app = await balanced({ spec: { type: "LoadBalancer" } });
    await Promise.all(
      [ELSEWHERE, "127.0.0.1"].map((host) => closedWithTest(answerAt(host, app.port, `balancer at ${host}`))),
    );
    startGateway();
    await isServed(app);
    await setIngress(lab.api(EU), "Service", app, [{ ip: ELSEWHERE }]);
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} load-balancer x1 1/1`]);
    expect(await answerers(app)).toEqual([`balancer at ${ELSEWHERE}`]);
    await setIngress(lab.api(EU), "Service", app, [{ hostname: "localhost" }]);
    await expect.poll(() => answerers(app)).toEqual(["balancer at 127.0.0.1"]);
    // The gateway must not be its own backend.
    await setIngress(lab.api(EU), "Service", app, [{ ip: HOST }]);
    await expect.poll(() => answerers(app)).toEqual([EU_NODE]);
  });

  test("cannot be aimed by a hand-written slice", async () => {
    const app = await balanced({ spec: { externalTrafficPolicy: "Local" } });
    const [{ host, port }] = app.nodes;
    await closedWithTest(answerAt(ELSEWHERE, port, "decoy"));
    // The apiserver refuses loopback as an endpoint's IP, but not as its name or as its Node's.
    for (const [addressType, address] of [
      ["FQDN", ELSEWHERE],
      ["IPv4", "10.10.255.1"],
    ]) {
      const slice = handWrittenSlice(app.id, addressType.toLowerCase(), [address], port);
      await lab.api(EU).put({ ...slice, addressType, endpoints: [{ addresses: [address], nodeName: ELSEWHERE }] });
    }
    startGateway();
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x2 1/1`]);
    expect((await reportOf(app)).listeners[0].clusters[0].addresses).toEqual([`${host}:${port}`]);
    expect(await answerers(app)).toEqual([EU_NODE]);
  });

  test("goes on while the control plane is away, for longer than the Lease can be renewed", async () => {
    const app = await balanced({ pods: { [EU]: 1, [US]: 1 } });
    const gateway = startGateway("--member", `${EU}=${EU}`);
    await expect.poll(() => backendsOf(app)).toHaveLength(2);
    try {
      await lab.stopApiserver(CONTROL_PLANE);
      await expect.poll(gateway.output).toContain("Serving on without the Lease");
      expect(await answerers(app)).toEqual([EU_NODE, ...US_NODES]);
      // A member with a route of its own is still followed.
      await app.scale(EU, 0);
      await expect.poll(() => answerers(app)).toEqual(US_NODES);
    } finally {
      await lab.startApiserver(CONTROL_PLANE);
    }
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x0 0/0`, `${US} node-port x1 3/3`]);
    expect(gateway.pids()).toHaveLength(1);
  });
});

describe("with a state folder", () => {
  const provide = ({ id }, providers) =>
    lab.hub.patch("MultiClusterService", id.namespace, id.name, { spec: { providerClusters: targets(providers) } });

  async function whileStopped(cluster, work) {
    await lab.stopApiserver(cluster);
    try {
      await work();
    } finally {
      await lab.startApiserver(cluster);
    }
  }

  /** Starts gateways that share one folder, each with a port for its probes and metrics. */
  async function restartable() {
    const [folder, port] = [folderWith(), await freePort()];
    const probe = (path) => fetch(`http://127.0.0.1:${port}${path}`);
    return {
      start: (...args) => startGateway("--state-dir", folder, "--metrics-port", String(port), ...args),
      file: () => join(folder, readdirSync(folder)[0], "gateway.json"),
      readiness: async () => (await probe("/readyz")).status,
      metric: async (name) =>
        Number(new RegExp(`^fairlead_${name} (.*)`, "m").exec(await (await probe("/metrics")).text())[1]),
    };
  }

  test("a restart during an outage serves what was served, and the truth then takes over with no request lost", async () => {
    const [app, doomed] = await Promise.all([balanced({ pods: { [EU]: 1, [US]: 1 } }), balanced()]);
    const { start, metric, readiness } = await restartable();
    const startedAt = Date.now();
    const first = start();
    await expect.poll(() => answerers(app)).toEqual([EU_NODE, ...US_NODES]);
    await isServed(doomed);
    // It is killed, so the Lease still names it when the control plane is back.
    await first.stop("SIGKILL");
    await expect.poll(() => call(app)).toBe("ECONNREFUSED");
    await lab.hub.delete("MultiClusterService", doomed.id.namespace, doomed.id.name);
    await lab.stopApiserver(CONTROL_PLANE);

    const second = start();
    await Promise.all([isServed(app), isServed(doomed)]);
    expect(second.output()).toMatch(/Serving remembered state from \S+, \d+ s old/);
    expect([await readiness(), await metric("gateway_remembered")]).toEqual([200, 1]);
    const age = await metric("gateway_remembered_age_seconds");
    expect(age > 0 && age <= (Date.now() - startedAt) / 1000).toBe(true);
    app.nodes[0].stop();
    await expect.poll(second.output).toContain(`Port ${app.port} cannot reach ${EU}`);
    expect(await answerers(app)).toEqual(US_NODES);
    await app.nodes[0].start();
    await expect.poll(() => answerers(app)).toContain(EU_NODE);

    const ask = keptConnection(app);
    expect(await ask()).toContain("-node");
    const failures = await failuresDuring(app, async () => {
      await lab.startApiserver(CONTROL_PLANE);
      await expect.poll(() => call(doomed)).toBe("ECONNREFUSED");
      await expect.poll(second.output).toContain("Holding the Lease");
    });
    expect([failures, await metric("gateway_remembered")]).toEqual([[], 0]);
    expect(await ask()).toContain("-node");
    await app.scale(EU, 0);
    await expect.poll(() => answerers(app)).toEqual(US_NODES);
  });

  test("a control plane that hangs holds up nothing, the new flags apply, and a damaged file stops nothing", async () => {
    const [app, barred] = await Promise.all([balanced(), balanced()]);
    const { start, readiness, file } = await restartable();
    const first = start();
    await Promise.all([isServed(app), isServed(barred)]);
    await first.stop();
    lab.processes.signal(CONTROL_PLANE, "SIGSTOP");
    try {
      const second = start("--sync-namespaces", app.id.namespace);
      await isServed(app);
      expect([await readiness(), await call(barred)]).toEqual([200, "ECONNREFUSED"]);
      expect(second.output()).toContain(`${barred.id.namespace} is outside --sync-namespaces`);
      await second.stop();
    } finally {
      lab.processes.signal(CONTROL_PLANE, "SIGCONT");
    }
    writeFileSync(file(), readFileSync(file()).subarray(0, 50));
    const third = start();
    await isServed(barred);
    expect(third.output()).toMatch(/gateway\.json is damaged: .* It is set aside as /);
  });

  test("one that serves from memory gives way to a gateway that is alive, and forgets", async () => {
    const app = await balanced();
    const { start, file } = await restartable();
    const first = start();
    await isServed(app);
    await first.stop();
    startGateway("--bind", ELSEWHERE);
    await expect.poll(() => call(app, ELSEWHERE)).toBe(EU_NODE);
    await whileStopped(CONTROL_PLANE, async () => {
      start();
      await isServed(app);
    });
    // Either may get the Lease, if it has lapsed meanwhile.
    const both = () => Promise.all([call(app), call(app, ELSEWHERE)]);
    await expect.poll(async () => (await both()).sort()).toEqual(["ECONNREFUSED", EU_NODE]);
    await expect.poll(async () => existsSync(file()) === ((await call(app)) === EU_NODE)).toBe(true);
  });

  test("a drain and a restore fail no request, and a drain holds while the provider is down and over restarts", async () => {
    const app = await balanced({ pods: { [EU]: 1, [US]: 1 } });
    const { start } = await restartable();
    let gateway = start();
    const reaches = (nodes) => expect.poll(() => answerers(app)).toEqual(nodes);
    await reaches([EU_NODE, ...US_NODES]);
    // Under load, 24 calls in a row need not reach every Node.
    const reachesEu = () => expect.poll(async () => (await answerers(app)).includes(EU_NODE));
    const drain = async () => {
      await provide(app, [US]);
      await expect.poll(() => backendsOf(app)).toEqual([`${US} node-port x1 3/3`]);
      await reachesEu().toBe(false);
    };
    const drainAndRestore = async () => {
      await drain();
      await provide(app, [EU, US]);
      await expect.poll(() => backendsOf(app)).toHaveLength(2);
      await reachesEu().toBe(true);
    };
    expect(await failuresDuring(app, () => drainAndRestore().then(drainAndRestore))).toEqual([]);

    const restart = async () => {
      await gateway.stop();
      gateway = start();
      await isServed(app);
    };
    // Its Node still answers, so no health check takes it out.
    await whileStopped(EU, async () => {
      await restart();
      await expect.poll(gateway.output).toMatch(new RegExp(`cluster proxy answered 503 for ${EU}`));
      await reaches([EU_NODE, ...US_NODES]);
      expect(await failuresDuring(app, drain)).toEqual([]);
      await restart();
      await reaches(US_NODES);
      await whileStopped(CONTROL_PLANE, async () => {
        await restart();
        expect(Object.keys(await tally(app, 100)).sort()).toEqual(US_NODES);
      });
      // The run that was stopped in the outage could not give it up, and the next test would wait for it.
      await lab.hub.delete("Lease", KARMADA_NAMESPACE, GATEWAY_NAME);
      await provide(app, [EU, US]);
    });
    await reaches([EU_NODE, ...US_NODES]);
  });
});

describe("refusals", () => {
  test("each names its cause, and spares the other services", async () => {
    const [udp, unknown, occupied, broken] = [await freePort(), await freePort(), await freePort(), await freePort()];
    const squatter = await closedWithTest(answerAt(HOST, occupied, "another program"));
    const port = await freePort();
    const [mixed, low, blocked, inner, rejected, reserved] = await Promise.all([
      balanced({
        port,
        spec: {
          ports: [
            { ...HTTP_PORT, port },
            { name: "dns", port: udp, protocol: "UDP" },
            { name: "admin", port: 9 },
          ],
        },
        ports: [port, udp, unknown].map((each) => ({ name: `p${each}`, port: each })),
      }),
      balanced({ port: 80 }),
      balanced({ port: occupied }),
      balanced({ spec: { type: "ClusterIP" } }),
      balanced({ port: broken }),
      balanced({ namespace: "karmada-apps" }),
    ]);
    // HAProxy itself then fails to bind that one port, as it would a low port without the right.
    const spoil = `[ "$1" = -db ] && sed -i.bak 's/bind .*:${broken}$/bind unix@no-folder\\/socket/' haproxy.cfg`;
    startGateway("--port-range", "1024-65535", "--haproxy", wrappedHaproxy(spoil));
    const failed = (text) => [{ reason: "failed", message: expect.stringMatching(text) }];
    await expect
      .poll(() => Promise.all([mixed, low, blocked, inner, rejected, reserved].map(refusalsOf)))
      .toEqual([
        [
          { reason: "protocol", port: udp, protocol: "UDP" },
          { reason: "port-unknown", port: unknown },
        ],
        [{ reason: "port-out-of-range", port: 80, range: "1024-65535" }],
        [{ reason: "port-taken", port: occupied }],
        [{ reason: "no-backend", cluster: EU, serviceType: "ClusterIP" }],
        failed(`HAProxy cannot open port ${broken}: .*cannot bind`),
        failed("outside --sync-namespaces"),
      ]);
    await isServed(mixed);
    expect(await Promise.all([low, blocked, rejected, reserved].map(ingressOf))).toEqual([[], [], [], []]);
    squatter.stop();
    await isServed(blocked);
    await expect.poll(() => refusalsOf(blocked)).toEqual([]);
  });

  test("a port stays with the service that has it, also over a restart", async () => {
    const older = await balanced({ optIn: false, namespace: "a-team" });
    const holder = await balanced({ port: older.port, pods: { [US]: 1 } });
    const first = startGateway();
    await isServed(holder);
    await lab.annotate(older);
    const taken = [{ reason: "port-taken", port: older.port, by: pathOf(holder) }];
    await expect.poll(() => refusalsOf(older)).toEqual(taken);
    await first.stop();
    startGateway("--address", "second.test");
    await expect.poll(() => reportOf(older)).toEqual({ address: "second.test", listeners: [], refusals: taken });
    await expect.poll(() => answerers(holder)).toEqual(US_NODES);
    await lab.annotate(holder, null);
    await expect.poll(() => answerers(older)).toEqual([EU_NODE]);
  });

  test.each([
    [["--haproxy", "/nowhere/haproxy"], "There is no program at /nowhere/haproxy.\n  Install HAProxy 2.6 or later"],
    [["--haproxy", process.execPath], "is not HAProxy"],
    [["--bind", "0.0.0.0"], "Give the address to publish with --address."],
    [["--bind", "localhost"], "Give an IP address of this machine"],
    [["--address", "gateway.test:80"], "without a port"],
    [["--port-range", "9000-8000"], "in rising order"],
  ])("the command refuses %j", async (args, message) => {
    expect(await lab.run("gateway", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test("the command refuses an HAProxy that is too old", async () => {
    const old = wrappedHaproxy(`exec echo "HA-Proxy version 2.2.9 2021/02/06"`);
    expect(await lab.run("gateway", "--haproxy", old)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("HAProxy 2.2.9 is too old"),
    });
  });
});

describe("the status", () => {
  test("is known for ours under another address, and only ours is ever changed or cleared", async () => {
    const theirs = [{ ip: ELSEWHERE }];
    const [ours, left, foreign, seized] = await Promise.all([1, 2, 3, 4].map(() => balanced()));
    const all = () => Promise.all([ours, left, foreign, seized].map(ingressOf));
    await setIngress(lab.hub, "MultiClusterService", foreign, theirs);
    const first = startGateway();
    await expect.poll(all).toEqual([[{ ip: HOST }], [{ ip: HOST }], theirs, [{ ip: HOST }]]);
    await setIngress(lab.hub, "MultiClusterService", seized, theirs);
    for (const app of [foreign, seized]) {
      await expect.poll(() => refusalsOf(app)).toEqual([{ reason: "other-provider" }]);
      await expect.poll(() => call(app)).toBe("ECONNREFUSED");
    }

    await first.stop();
    await Promise.all([left, foreign].map((app) => lab.annotate(app, null)));
    await lab.hub.delete("ConfigMap", KARMADA_NAMESPACE, GATEWAY_NAME);
    startGateway("--address", "gateway.test");
    await expect.poll(all).toEqual([[{ hostname: "gateway.test" }], [], theirs, theirs]);
    await Promise.all([ours, seized].map((app) => lab.annotate(app, null)));
    await expect.poll(async () => (await published())?.data).toEqual({});
    await expect.poll(all).toEqual([[], [], theirs, theirs]);
    await expect.poll(() => call(ours)).toBe("ECONNREFUSED");
  });

  test("needs no more than the roles in deploy/, and nothing is written while nothing changes", async () => {
    for (const [api, file] of [
      [lab.hub, "control-plane"],
      [lab.api(EU), "member"],
      [lab.api(US), "member"],
    ])
      await grantRoles(api, `gateway-${file}`);
    await Promise.all(["Lease", "ConfigMap"].map((kind) => lab.hub.delete(kind, KARMADA_NAMESPACE, GATEWAY_NAME)));
    const app = await balanced({ pods: { [EU]: 1, [US]: 1 } });
    const gateway = startGateway("--context", `guest@${CONTROL_PLANE}`, "--member", `${EU}=guest@${EU}`);
    await expect.poll(() => ingressOf(app)).toEqual([{ ip: HOST }]);
    await expect.poll(() => backendsOf(app)).toEqual([`${EU} node-port x1 1/1`, `${US} node-port x1 3/3`]);

    const requests = lab.proxy.record();
    const writes = () => requests.filter(({ method }) => method !== "GET").map(({ path }) => path);
    await expect.poll(() => writes().length).toBeGreaterThan(1);
    expect(writes().filter((path) => !path.includes("/leases/"))).toEqual([]);

    await lab.annotate(app, null);
    await expect.poll(() => Promise.all([ingressOf(app), reportOf(app)])).toEqual([[], undefined]);
    expect(await gateway.stop()).toBe(0);
    expect(gateway.output()).not.toContain("Forbidden");
  });
});

describe("the processes", () => {
  test("HAProxy is started again when it dies, and does not outlive a gateway that is killed", async () => {
    const app = await balanced();
    const gateway = startGateway();
    await expect.poll(() => backendsOf(app)).toHaveLength(1);
    process.kill(gateway.pids().at(-1), "SIGKILL");
    await expect.poll(gateway.output).toMatch(/HAProxy ended with SIGKILL.*listens as process/s);
    await isServed(app);
    await gateway.stop("SIGKILL");
    await lab.hub.delete("Lease", KARMADA_NAMESPACE, GATEWAY_NAME);
    await expect.poll(() => gateway.pids().filter(isAlive)).toEqual([]);
    expect(await call(app)).toBe("ECONNREFUSED");
  });

  test("a second gateway stands by, and takes over when the first is stopped", async () => {
    const app = await balanced();
    const first = startGateway();
    await expect.poll(() => ingressOf(app)).toEqual([{ ip: HOST }]);
    const second = startGateway("--bind", ELSEWHERE);
    await expect.poll(second.output).toContain("Standing by");
    expect(await call(app, ELSEWHERE)).toBe("ECONNREFUSED");
    expect(await first.stop()).toBe(0);
    expect(first.pids().filter(isAlive)).toEqual([]);
    await expect.poll(() => ingressOf(app)).toEqual([{ ip: ELSEWHERE }]);
    await expect.poll(() => call(app, ELSEWHERE)).toBe(EU_NODE);

    const spec = { holderIdentity: "watch/another", leaseDurationSeconds: 3600 };
    await lab.hub.patch("Lease", KARMADA_NAMESPACE, GATEWAY_NAME, { spec });
    onTestFinished(() => lab.hub.delete("Lease", KARMADA_NAMESPACE, GATEWAY_NAME));
    await expect.poll(() => call(app, ELSEWHERE)).toBe("ECONNREFUSED");
  });
});
