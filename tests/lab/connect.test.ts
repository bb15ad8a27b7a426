import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { ApiClient } from "@/server/kube/client";
import { loadKubeconfig } from "@/server/kube/kubeconfig";
import { listAll } from "@/server/kube/list";
import { listAndWatch } from "@/server/kube/watch";
import { folderWith } from "../support/folder";
import { EU, useLab } from "../support/lab";
import { relayTo } from "../support/relay";

const lab = useLab({ members: [EU], standIns: false });

function kubeconfigWith({
  user = { token: lab.credentials.tokens.admin },
  cluster = {},
  port = lab.portOf(CONTROL_PLANE),
  files = {},
}) {
  const config = {
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    clusters: [
      {
        name: "test",
        cluster: {
          server: `https://127.0.0.1:${port}`,
          "certificate-authority": lab.credentials.files.serverCert,
          ...cluster,
        },
      },
    ],
    users: [{ name: "test", user }],
  };
  return join(folderWith({ ...files, config: JSON.stringify(config) }), "config");
}

function clientOf(path) {
  const client = ApiClient.forContext(loadKubeconfig(path).context());
  onTestFinished(() => client.close());
  return client;
}

const whoAmI = async (client) =>
  (await client.request("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", { body: {} })).status.userInfo;

describe("credentials", () => {
  test("a client certificate, with a TLS server name", async () => {
    const { clientCert, clientKey } = lab.credentials.files;
    const user = { "client-certificate": clientCert, "client-key-data": readFileSync(clientKey, "base64") };
    expect(
      (await whoAmI(clientOf(kubeconfigWith({ user, cluster: { "tls-server-name": "lab.test" } })))).username,
    ).toBe("certificate-admin");
  });

  test("a token file, read again once its token is refused", async () => {
    const path = kubeconfigWith({ user: { tokenFile: "token" }, files: { token: "expired\n" } });
    const client = clientOf(path);
    await expect(whoAmI(client)).rejects.toThrow("(401)");
    writeFileSync(join(path, "../token"), `${lab.credentials.tokens.guest}\n`);
    await expect.poll(async () => (await whoAmI(client)).username).toBe("guest");
  });

  test("impersonation of a user, groups, a UID and extras", async () => {
    const user = {
      token: lab.credentials.tokens.admin,
      as: "operator",
      "as-uid": "42",
      "as-groups": ["one", "two"],
      "as-user-extra": { "example.com/scope": ["view"] },
    };
    expect(await whoAmI(clientOf(kubeconfigWith({ user })))).toEqual({
      username: "operator",
      uid: "42",
      groups: ["one", "two", "system:authenticated"],
      extra: { "example.com/scope": ["view"] },
    });
  });

  test("an exec plugin runs once for many requests, and is told of the cluster", async () => {
    const calls = join(folderWith(), "calls");
    const script = `require("fs").appendFileSync(process.env.CALLS, process.env.KUBERNETES_EXEC_INFO + "\\n"); console.log(JSON.stringify({ status: { token: process.argv[1] } }))`;
    const exec = {
      apiVersion: "client.authentication.k8s.io/v1",
      command: process.execPath,
      args: ["-e", script, lab.credentials.tokens.guest],
      env: [{ name: "CALLS", value: calls }],
      provideClusterInfo: true,
    };
    const client = clientOf(kubeconfigWith({ user: { exec } }));
    const users = await Promise.all(Array.from({ length: 10 }, () => whoAmI(client)));
    expect(new Set(users.map(({ username }) => username))).toEqual(new Set(["guest"]));
    expect(
      readFileSync(calls, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ kind: "ExecCredential", spec: { cluster: { server: client.target.server } } }]);
  });

  test("a service account inside a cluster", async () => {
    const folder = folderWith({ token: lab.credentials.tokens.guest, "ca.crt": lab.credentials.server.cert });
    const client = ApiClient.forContext(
      loadKubeconfig(
        undefined,
        { HOME: folder, KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: String(lab.portOf(EU)) },
        folder,
      ).context(),
    );
    onTestFinished(() => client.close());
    expect((await whoAmI(client)).username).toBe("guest");
  });

  test("proxy-url, through one tunnel", async () => {
    const tunnels = [];
    const proxy = createServer()
      .on("connect", ({ url }, near) => {
        tunnels.push(url);
        near.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
        near
          .pipe(connect(lab.portOf(CONTROL_PLANE), "127.0.0.1"))
          .on("error", () => {})
          .pipe(near);
      })
      .listen(0, "127.0.0.1");
    onTestFinished(() => proxy.close());
    await once(proxy, "listening");
    const cluster = { "proxy-url": `http://127.0.0.1:${proxy.address().port}` };
    const client = clientOf(kubeconfigWith({ cluster }));
    expect([(await whoAmI(client)).username, (await whoAmI(client)).username]).toEqual(["admin", "admin"]);
    expect(tunnels).toEqual([`127.0.0.1:${lab.portOf(CONTROL_PLANE)}`]);
    await expect(
      whoAmI(clientOf(kubeconfigWith({ cluster: { ...cluster, "tls-server-name": "other.test" } }))),
    ).rejects.toThrow("is not trusted");
  });
});

describe("what goes wrong has a cause and a next step", () => {
  test.each([
    ["a missing kubeconfig", () => [join(folderWith(), "none")], /no kubeconfig at .*none.*\n.*--kubeconfig/],
    ["an unknown context", () => [lab.kubeconfig, "--context", "typo"], /no context named typo.*\n.*karmada-lab/],
    ["an unknown member context", () => [lab.kubeconfig, "--member", "eu-west=typo"], /no context named typo/],
    [
      "an untrusted certificate",
      () => [kubeconfigWith({ cluster: { "certificate-authority": lab.credentials.files.clientCert } })],
      /is not trusted.*\n.*certificate-authority/,
    ],
    [
      "a lost certificate file",
      () => [kubeconfigWith({ cluster: { "certificate-authority": "gone.crt" } })],
      /cannot be loaded.*gone\.crt/,
    ],
    [
      "a missing plugin",
      () => [
        kubeconfigWith({
          user: { exec: { apiVersion: "v1", command: "no-such-plugin", installHint: "Install it so." } },
        }),
      ],
      /no-such-plugin is not installed.*\n.*Install it so/,
    ],
    ["a 401", () => [kubeconfigWith({ user: { token: "wrong" } })], /\(401\).*\n.*Sign in again/],
    ["a 403", () => [lab.kubeconfig, "--context", `guest@${CONTROL_PLANE}`], /\(403\).*"guest" cannot list.*\n.*Grant/],
    [
      "a cluster that is not Karmada",
      () => [lab.kubeconfig, "--context", EU],
      /eu-west is not a Karmada control plane.*\n.*--context/,
    ],
  ])("%s", async (_, args, message) => {
    const { code, stdout, stderr } = await runFairlead(["diagnose", "--kubeconfig", ...args()]);
    expect({ code, stdout, lines: stderr.trim().split("\n").length }).toEqual({ code: 2, stdout: "", lines: 2 });
    expect(stderr).toMatch(message);
  });

  test("a server names the control plane's cause, whichever list is refused first", async () => {
    lab.proxy.delayAnswers(({ path }) => (path.includes("multiclusterservices") ? 1500 : 0));
    onTestFinished(() => lab.proxy.delayAnswers(undefined));
    const server = await lab.serve("--context", `guest@${CONTROL_PLANE}`);
    await expect.poll(server.output).toContain("(403)");
    expect(server.output()).toContain('cannot list resource "multiclusterservices"');
  });
});

describe("list and watch", () => {
  let made = 0;
  const make = (namespace, name) =>
    lab.hub.put({
      kind: "Service",
      metadata: { namespace, name },
      spec: { type: "ExternalName", externalName: "example.com" },
    });

  async function watching({ prepare, lists = 1, timeoutSeconds } = {}) {
    const namespace = `watched-${++made}`;
    await lab.hub.put({ kind: "Namespace", metadata: { name: namespace } });
    const relay = await relayTo(lab.portOf(CONTROL_PLANE));
    const client = clientOf(kubeconfigWith({ port: relay.port }));
    const events = [];
    const sink = {
      replace: (objects) => events.push(`list ${objects.length}`),
      upsert: ({ metadata }) => events.push(metadata.name),
      remove() {},
      fail: ({ why }) => events.push(why),
    };
    const control = new AbortController();
    onTestFinished(() => control.abort());
    prepare?.(client);
    void listAndWatch({
      connect: async () => client,
      kind: "Service",
      query: { namespace },
      sink,
      signal: control.signal,
      timeoutSeconds,
    });
    await expect.poll(() => events).toHaveLength(lists);
    await make(namespace, "first");
    await expect.poll(() => events).toContain("first");
    return { events, relay, add: (name) => make(namespace, name) };
  }

  test("pages are followed, over one connection", async () => {
    await lab.hub.put({ kind: "Namespace", metadata: { name: "paged" } });
    for (const name of "abcde") await make("paged", name);
    const relay = await relayTo(lab.portOf(CONTROL_PLANE));
    const client = clientOf(kubeconfigWith({ port: relay.port }));
    const request = vi.spyOn(client, "request");
    const { objects } = await listAll(client, "Service", { namespace: "paged" }, { pageSize: 2 });
    expect([objects.map(({ metadata }) => metadata.name).join(""), request.mock.calls.length, relay.accepted]).toEqual([
      "abcde",
      3,
      1,
    ]);
  });

  test("a watch that is cut resumes with no new list", async () => {
    const { events, relay, add } = await watching();
    relay.cut();
    await add("second");
    await expect.poll(() => events).toEqual(["list 0", "first", "second"]);
  });

  test("a silent watch is noticed, and what it missed is listed", async () => {
    const { events, relay, add } = await watching({ timeoutSeconds: 3 });
    relay.silence();
    await add("second");
    await expect.poll(() => events).toEqual(["list 0", "first", "unreachable", "list 2"]);
  });

  test("a revision that has expired leads to a new list, and to no outage", async () => {
    // Only the first list is staged. The 410 is the apiserver's own, as after a restart it has no older revision.
    await lab.stopApiserver(CONTROL_PLANE);
    await lab.startApiserver(CONTROL_PLANE);
    const prepare = (client) =>
      vi.spyOn(client, "request").mockResolvedValueOnce({ metadata: { resourceVersion: "1" }, items: [] });
    const { events } = await watching({ prepare, lists: 2 });
    expect(events).toEqual(["list 0", "list 0", "first"]);
  });
});
