import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { API_OPERATIONS } from "@/core/api/operations";
import { serveFairlead } from "@/lab/fairlead";
import { freePorts } from "@/lab/processes/ports";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { until } from "@/server/timing";
import { builtActions, builtRoutes, callOf } from "../support/build";
import { addressesIn, countsOf, EU, oursIn, US, useLab } from "../support/lab";
import { grant } from "../support/roles";
import { bearer, serveTeam } from "../support/team";
import { Visitor } from "../support/visitor";

const lab = useLab({ members: [EU, US], users: ["editor", "reader", "outsider"] });
const CART = { namespace: "shop", name: "cart" };
const VAULT = { namespace: "bank", name: "vault" };
const READ = {
  apiGroups: ["", "networking.karmada.io", "multicluster.x-k8s.io"],
  resources: ["*"],
  verbs: ["get", "list", "watch"],
};
const proxyTo = (...resourceNames) => ({
  apiGroups: ["cluster.karmada.io"],
  resources: ["clusters/proxy"],
  verbs: ["get"],
  resourceNames,
});
const NODE_PORT = { type: "NodePort", ports: [{ ...HTTP_PORT, nodePort: 31_222 }] };

let [server, cart, vault, metricsPort] = [];

const headersOf = (user) => bearer(lab.credentials.tokens[user]);
const get = (user, path, from = server) =>
  fetch(`${from.origin}${path}`, { headers: headersOf(user), redirect: "manual" });
const api = async (user, path, from) => (await get(user, `/api/v1${path}`, from)).json();

async function textOf(response) {
  const bytes = Buffer.from(await response.arrayBuffer());
  return String(response.headers.get("content-type") === "application/gzip" ? gunzipSync(bytes) : bytes);
}

async function act(user, name, input) {
  const action = builtActions().find((each) => each.name === name);
  const { body } = await new Visitor(server.origin).send(action.path, { ...callOf(action, input), ...headersOf(user) });
  return JSON.parse(/^1:(\{"(?:value|error)".*)$/m.exec(body)[1]);
}

/** Everything that the built routes show a user about one service and for a few searches. */
async function everythingShown(user, id, searches) {
  const paths = builtRoutes(id)
    .map(({ path }) => path)
    .filter((path) => path !== "/api/v1/events");
  const queries = [
    ...searches.map((text) => `/api/v1/search?q=${text}`),
    `/api/v1/clusters/${EU}`,
    "/api/v1/form-options?service=bank/vault",
    "/api/v1/form-options?service=shop/cart",
  ];
  return (await Promise.all([...paths, ...queries].map(async (path) => textOf(await get(user, path))))).join("\n");
}

beforeAll(async () => {
  const share = async (id, spec) =>
    (await (await lab.deploy({ ...id, pods: { [EU]: 2 }, spec })).share({ providers: [EU], consumers: [US] })).carry();
  cart = await share(CART);
  vault = await share(VAULT);
  await lab.api(US).put({ kind: "Service", metadata: { ...VAULT, name: "vault-admin" }, spec: NODE_PORT });
  await lab.hub.put({
    kind: "ClusterPropagationPolicy",
    metadata: { name: "all" },
    spec: { resourceSelectors: [{ kind: "Service", ...VAULT }] },
  });
  await lab.hub.put({
    kind: "ConfigMap",
    metadata: { name: "fairlead-sync", namespace: "karmada-system" },
    data: { bank_vault: "[]" },
  });
  await lab.annotate(cart);
  await grant(lab.hub, "editor", "shop", { ...READ, verbs: ["*"] });
  await grant(lab.hub, "editor", undefined, proxyTo(), {
    apiGroups: ["cluster.karmada.io"],
    resources: ["clusters"],
    verbs: ["list"],
  });
  await grant(lab.hub, "reader", "shop", READ);
  await grant(lab.hub, "reader", undefined, proxyTo(US));
  [metricsPort] = await freePorts(1);

  server = await serveTeam(lab, {
    args: ["--log-format", "json", "--metrics-port", String(metricsPort), "--grace", "0"],
  });
  await until(async () => (await api("admin", "/services/bank/vault")).health === "healthy", 60_000);
});

describe("a user of one namespace", () => {
  test("learns nothing of another from any page, route, search or snapshot", async () => {
    const secrets = ["bank", "vault", ...(await addressesIn(vault, EU)).map((address) => `${address}"`)];
    const leaks = async (user) => {
      const shown = await everythingShown(user, CART, ["", "ault", "10.10."]);
      expect(shown).toContain("cart.shop.svc");
      return secrets.filter((secret) => shown.includes(secret));
    };
    expect(await leaks("admin")).toEqual(secrets);
    expect(await leaks("editor")).toEqual([]);
    expect(await api("editor", "/services")).toMatchObject({ total: 1, namespaces: ["shop"] });
    expect((await api("outsider", "/services")).services).toEqual([]);
  });

  test("gets the same refusal whether or not a service exists there", async () => {
    for (const suffix of ["", "/history", "/object", "/snapshot"]) {
      const [real, imagined] = await Promise.all(
        ["vault", "nothing"].map((name) => get("editor", `/api/v1/services/bank/${name}${suffix}`)),
      );
      expect([real.status, await real.text()]).toEqual([403, await imagined.text()]);
    }
    const request = { type: "delete", id: { ...VAULT, kind: "MultiClusterService" } };
    for (const [name, input] of [
      ["reviewChange", request],
      ["commitChange", { request, signature: "", ticked: [] }],
      ["previewSync", { ...VAULT, intent: "stop" }],
      ["applySync", { ...VAULT, intent: "sync" }],
    ])
      expect((await act("editor", name, input)).error.message).toBe(
        "You lack the right to list multiclusterservices in bank.",
      );
  });

  test("gets events only for its own namespace", async () => {
    const [own, all] = await Promise.all(
      ["editor", "admin"].map((user) => new Visitor(server.origin).stream(headersOf(user))),
    );
    onTestFinished(() => {
      for (const stream of [own, all]) stream.destroy();
    });
    await vault.scale(EU, 3);
    await expect.poll(() => all.events).toContain("bank/vault");
    await cart.scale(EU, 3);
    await cart.carry();
    await expect.poll(() => own.events).toContain("shop/cart");
    expect(own.events).not.toContain("bank");
  });

  test("is told that a nodePort is taken, and not by whom", async () => {
    const { id } = await lab.deploy({ namespace: "shop", name: "till", pods: { [EU]: 1 }, spec: NODE_PORT });
    const request = {
      type: "create",
      form: { goal: "cross-cluster", ...id, providers: [EU], consumers: [US], sync: false },
    };
    const taken = async (user) =>
      (await act(user, "reviewChange", request)).value?.checks.find(({ key }) => key === `node-port@${US}`)?.message;
    await expect.poll(() => taken("admin")).toContain("by bank/vault-admin");
    expect(await taken("editor")).toContain("by a service of another namespace");
  });
});

test("a member is hidden without the right to its proxy, unless that is waived", async () => {
  const { providers, findings, denied } = await api("reader", "/services/shop/cart");
  expect(providers).toMatchObject([{ cluster: EU, ready: null }]);
  expect(findings.find(({ code }) => code === "cluster-unreadable").summary).toContain(
    "You lack the right to get clusters/proxy eu-west.",
  );
  expect(denied).toMatchObject({ edit: "You lack the right to patch multiclusterservices cart in shop." });
  const pods = (await cart.pods(EU)).map(({ metadata }) => metadata.name);
  // The consumer's copies are the reader's to see, but the provider's own objects are not.
  const { objects } = await api("admin", "/services/shop/cart/objects");
  const hidden = objects.filter(({ cluster, kind }) => cluster === EU || kind === "Work");
  expect(hidden.length).toBeGreaterThan(3);
  for (const { key } of hidden)
    expect((await get("reader", `/api/v1/services/shop/cart/object?key=${key}`)).status).toBe(404);
  expect(JSON.stringify(await api("reader", `/search?q=10.10.`))).not.toContain(pods[0]);
  const holds = async (user) => {
    const snapshot = await textOf(await get(user, "/api/v1/snapshot"));
    return ["eu-west.json", '"kind": "Work"', "us-east.json"].map((text) => snapshot.includes(text));
  };
  expect([await holds("editor"), await holds("reader")]).toEqual([
    [true, true, true],
    [false, false, true],
  ]);

  const waived = await serveTeam(lab, { args: ["--waive-proxy-right"] });
  onTestFinished(() => waived.stop());
  await expect
    .poll(async () => (await api("reader", "/services/shop/cart", waived)).providers)
    .toMatchObject([{ ready: pods.length }]);
});

test("a write is made as the user, and logged with their name", async () => {
  const { id } = await lab.deploy({ namespace: "shop", name: "basket", pods: { [EU]: 1 } });
  const request = {
    type: "create",
    form: { goal: "cross-cluster", ...id, providers: [EU], consumers: [US], sync: false },
  };
  const refusal = async () => (await act("reader", "reviewChange", request)).value?.checks[0]?.message;
  await expect.poll(refusal).toContain('User "reader" cannot create resource "multiclusterservices"');
  expect((await act("reader", "applySync", { ...CART, intent: "stop" })).error.message).toContain(
    "patch multiclusterservices",
  );

  const { signature, checks } = (await act("editor", "reviewChange", request)).value;
  expect(
    (await act("editor", "commitChange", { request, signature, ticked: checks.map(({ key }) => key) })).value.status,
  ).toBe("done");
  const lines = server
    .output()
    .split("\n")
    .filter((line) => line && !line.startsWith("Fairlead is at"))
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ event }) => event === "write")).toMatchObject([
    { by: "editor", verb: "create", kind: "MultiClusterService", ...id },
  ]);
  expect(server.output()).not.toContain(lab.credentials.tokens.editor);
});

test("every route is in the OpenAPI document, and answers as its schema says", async () => {
  const { paths } = await api("admin", "/openapi.json");
  const fill = (path) => path.replace("/clusters/{name}", `/clusters/${EU}`).replace("{namespace}/{name}", "shop/cart");
  const built = builtRoutes({ namespace: "{namespace}", name: "{name}" })
    .map(({ path }) => path)
    .filter((path) => path.startsWith("/api/"));
  expect(
    Object.keys(paths)
      .map((path) => `/api/v1${path}`)
      .sort(),
  ).toEqual(built.sort());
  for (const { path, output } of Object.values(API_OPERATIONS).filter(({ mediaType }) => !mediaType)) {
    const body = await api("admin", `${fill(path)}?key=@hub/Service/shop/cart`);
    expect(output.parse(body), path).toEqual(body);
  }
  const refused = await get("admin", "/api/v1/services?limit=many");
  expect([refused.status, (await refused.json()).error.message]).toEqual([400, expect.stringContaining("limit")]);
  expect(await api("admin", "/services?limit=1&offset=1&namespace=shop")).toMatchObject({
    total: 2,
    services: [{ name: "cart" }],
  });
});

test("metrics count what is missing, and what the engine does about it", async () => {
  const scrape = async (port) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const missing = (amount) =>
    `fairlead_service_missing_endpoints{kind="MultiClusterService",service_namespace="bank",service="vault",consumer="us-east"} ${amount}`;
  await vault.scale(EU, 3);
  await expect.poll(() => scrape(metricsPort)).toContain(missing(1));
  expect(await scrape(metricsPort)).toMatch(/fairlead_findings\{code="slices-stale",severity="error"\} 1.*/);
  expect([(await get("editor", "/metrics")).status, (await get("admin", "/metrics")).status]).toEqual([403, 200]);

  const [port] = await freePorts(1);
  const engine = lab.engine(
    "--grace",
    "0",
    "--sync-namespaces",
    "bank",
    "--metrics-port",
    String(port),
    "--log-format",
    "json",
  );
  await lab.annotate(vault);
  await expect.poll(() => scrape(metricsPort)).toContain(missing(0));
  await expect.poll(() => scrape(port)).toContain('fairlead_sync_writes_total{cluster="us-east",action="create"} 1');
  expect(await scrape(port)).toMatch(
    /fairlead_cluster_readable\{cluster="eu-west"\} 1.*fairlead_sync_latency_seconds_count 1/s,
  );
  expect((await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200);
  const [{ metadata }] = await oursIn(vault, US);
  expect(engine.output()).toContain(
    `"by":"engine","service":"bank/vault","verb":"create","cluster":"us-east","kind":"EndpointSlice","namespace":"bank","name":"${metadata.name}"`,
  );
});

test("credentials that cover one namespace are enough with --namespace", async () => {
  const { id } = await (
    await (await lab.deploy({ namespace: "own", pods: { [EU]: 2 } })).share({ providers: [EU], consumers: [US] })
  ).carry();
  for (const each of [lab.hub, lab.api(EU), lab.api(US)])
    await grant(each, "guest", "own", { ...READ, apiGroups: ["*"] });
  const flags = ["--context", "guest@karmada-lab", "--grace", "0"];
  expect((await lab.run("diagnose", ...flags)).stderr).toContain("Forbidden (403)");
  const { services } = JSON.parse((await lab.run("diagnose", "-o", "json", "--namespace", "own", ...flags)).stdout);
  expect(services.map(countsOf)).toEqual([["healthy", "us-east 2/2"]]);
  const confined = await serveFairlead(lab.processes, ["--kubeconfig", lab.kubeconfig, "--namespace", "own", ...flags]);
  onTestFinished(() => confined.stop());
  await expect
    .poll(async () => (await (await confined.get("/services")).json()).services)
    .toMatchObject([{ ...id, health: "healthy" }]);
  expect((await (await confined.get("/status")).json()).problem).toBeUndefined();
});

test("the YAML of a policy that a finding names needs the right to get that policy", async () => {
  const resourceSelectors = [{ apiVersion: "v1", kind: "Service", name: CART.name }];
  await lab.hub.put({ kind: "PropagationPolicy", metadata: CART, spec: { resourceSelectors } });
  const key = "@hub/PropagationPolicy/shop/cart";
  const cited = async () => (await api("editor", "/services/shop/cart")).findings.flatMap(({ objects }) => objects);
  await expect.poll(cited).toContainEqual(expect.objectContaining({ key }));
  const open = async (user) => (await get(user, `/api/v1/services/shop/cart/object?key=${key}`)).status;
  expect([await open("editor"), await open("admin")]).toEqual([403, 200]);
});
