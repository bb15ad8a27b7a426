// `fairlead drain` and `restore`, judged by what the apiservers hold.

import { execFile } from "node:child_process";
import { afterEach, expect, test } from "vitest";
import { ANNOTATION } from "@/core/objects/keys";
import { isSource, readyEndpoints } from "@/core/objects/slices";
import { DeclaredApp } from "@/lab/declared-app";
import { CLI } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { AP, EU, US, useLab } from "../support/lab";
import { grantRoles } from "../support/roles";

const lab = useLab({ reacting: { leaseSeconds: 2, notReadyAfterMs: 2000 }, users: ["editor"] });
const DIRECT = ["--member", `${AP}=${AP}`];
const PODS = { [EU]: 2, [AP]: 1 };
const SHARING = { providers: [EU, AP], consumers: [US] };

const deploy = (namespace, name, options) => DeclaredApp.deploy(lab, { namespace, name, pods: PODS, ...options });
const run = (command, ...args) => lab.run(command, EU, ...DIRECT, ...args);

const answering = (input, ...args) =>
  new Promise((resolve) => {
    const all = [CLI, ...args, "--kubeconfig", lab.kubeconfig, ...DIRECT];
    execFile(process.execPath, all, (error, _, stderr) => resolve({ code: error?.code ?? 0, stderr })).stdin.end(input);
  });

/** The Pod addresses of the first member, by the services that hold them in the consumer. */
async function heldOfEu(namespace) {
  const slices = await lab.api(US).list("EndpointSlice", { namespace });
  return readyEndpoints(slices)
    .filter(({ address }) => address.startsWith("10.10."))
    .map(({ slice }) => slice.metadata.labels["kubernetes.io/service-name"])
    .sort();
}

async function declarationsIn(namespace) {
  const lists = ["MultiClusterService", "PropagationPolicy"].map((kind) => lab.hub.list(kind, { namespace }));
  return (await Promise.all(lists))
    .flat()
    .map(({ metadata, spec }) => ({ name: metadata.name, spec, drained: metadata.annotations[ANNOTATION.drained] }));
}

afterEach(() => {
  lab.fleet.startAll();
  lab.proxy.runAggregatedApiserver(true);
});

test("a dead provider leaves every service that has another, and a restore gives all back", async () => {
  await (await deploy("shop", "listed", { serviceIn: [] })).share(SHARING);
  await (await deploy("shop", "all", { serviceIn: [] })).share({ spec: {} });
  await (await deploy("shop", "imported")).exportAndImport(SHARING);
  await (await deploy("shop", "alone", { pods: { [EU]: 1 }, serviceIn: [] })).share({ ...SHARING, providers: [EU] });
  await (await deploy("shop", "owned", { serviceIn: [] })).share(SHARING);
  const annotations = { "meta.helm.sh/release-name": "shop" };
  await lab.hub.patch("MultiClusterService", "shop", "owned", { metadata: { annotations } });
  const synced = await deploy("shop", "synced");
  lab.fleet.stop("gate", { service: synced.id });
  await synced.share(SHARING);
  await lab.annotate(synced);
  const delivered = await deploy("shop", "delivered");
  lab.fleet.stop("dependencies", { service: delivered.id });
  await delivered.exportAndImport(SHARING);
  await lab.hub.patch("ServiceImport", "shop", "delivered", {
    metadata: { annotations: { [ANNOTATION.sync]: "true" } },
  });
  const server = await lab.serve(...DIRECT, "--grace", "1s");
  await expect.poll(() => heldOfEu("shop")).toHaveLength(13);
  const [original, held] = [await declarationsIn("shop"), await heldOfEu("shop")];

  await lab.stopApiserver(EU);
  await expect
    .poll(async () => (await lab.hub.get("Cluster", undefined, EU)).status.conditions[0].status)
    .not.toBe("True");
  const preview = await run("drain", "--dry-run");
  expect(preview.code).toBe(0);
  expect(preview.stdout).toMatch(/shop\/listed\n {2}us-east keeps 1 live endpoint, and loses 2\./);
  expect(preview.stdout).toMatch(/skipped +shop\/alone +eu-west is its only provider/);
  expect(preview.stdout).toMatch(/skipped +shop\/owned +Helm owns .* --include shop\/owned/);
  expect(await answering("n\n", "drain", EU)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("from 5 services?"),
  });
  expect(await answering("", "drain", EU)).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(await declarationsIn("shop")).toEqual(original);

  const drained = await run("drain", "--yes", "--include", "shop/owned");
  expect(await heldOfEu("shop")).toEqual(["alone"]);
  expect(drained).toMatchObject({ code: 1, stdout: expect.stringContaining("6 done, 1 skipped.") });
  const drains = async () => (await (await server.get("/drains")).json()).drains;
  await expect.poll(drains).toMatchObject([{ cluster: EU, by: ["admin"], services: 6, inUse: 0, provides: 1 }]);
  const metrics = await fetch(`${server.origin}/metrics`, { headers: { Authorization: `Bearer ${server.token}` } });
  expect(await metrics.text()).toContain(`fairlead_drained_services{cluster="${EU}"} 6`);
  const undoing = (await run("restore", "--dry-run")).stdout;
  expect(undoing).toContain("warning eu-west is not ready");
  expect(undoing).toContain("Copies that Karmada leaves behind there are deleted.");

  await lab.startApiserver(EU);
  await expect.poll(async () => (await lab.hub.get("Cluster", undefined, EU)).status.conditions[0].status).toBe("True");
  await lab.fleet.settled();
  expect(await heldOfEu("shop")).toEqual(["alone"]);
  // Real Karmada leaves such a copy when it deletes the Work soon after the member's return.
  const copiesInEu = async () =>
    (
      await lab.api(EU).list("EndpointSlice", { namespace: "shop", labelSelector: "kubernetes.io/service-name=listed" })
    ).filter((slice) => !isSource(slice));
  const [{ metadata, ...copy }] = await copiesInEu();
  const { labels, annotations: marks } = metadata;
  await lab
    .api(EU)
    .put({ ...copy, metadata: { namespace: "shop", name: `${AP}-listed-left`, labels, annotations: marks } });
  expect(await answering("yes\n", "restore", EU)).toMatchObject({ code: 0 });
  expect(await copiesInEu()).toEqual([]);
  expect(await heldOfEu("shop")).toEqual(held);
  expect(await declarationsIn("shop")).toEqual(original);
  await expect.poll(drains).toEqual([]);
  expect(await run("restore")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("nothing to restore"),
    stderr: expect.stringContaining("Its endpoints were not checked."),
  });
});

test("a drain that cannot take effect fails, and running it again sees it through", async () => {
  await (await deploy("late", "cart", { serviceIn: [] })).share(SHARING);
  const confined = ["--namespace", "late", "--yes"];
  lab.fleet.stop("controllers");
  const caveat = "karmada-controller-manager is down, so this cannot take effect yet.";
  await expect.poll(async () => (await run("drain", "--namespace", "late", "--dry-run")).stderr).toContain(caveat);
  for (const preview of ["us-east keeps 1 live endpoint", "Nothing is left to write"]) {
    const { code, stdout } = await run("drain", ...confined, "--timeout", "200ms");
    expect(stdout).toContain(preview);
    expect(stdout).toContain(`pending  late/cart  Endpoints of eu-west are still in use: 2 in us-east. ${caveat}`);
    expect([code, await heldOfEu("late")]).toEqual([1, ["cart", "cart"]]);
  }
  lab.fleet.start("controllers");
  expect([(await run("drain", ...confined)).code, await heldOfEu("late")]).toEqual([0, []]);
});

test("the shipped roles let a user drain, and delete the Works that Karmada has left of an export", async () => {
  await (await deploy("left", "cart")).exportAndImport(SHARING);
  await grantRoles(lab.hub, "console-control-plane", "editor");
  await grantRoles(lab.hub, "users-control-plane");
  const bind = (name) =>
    lab.hub.put({
      apiVersion: "rbac.authorization.k8s.io/v1",
      kind: "ClusterRoleBinding",
      metadata: { name },
      roleRef: { kind: "ClusterRole", name },
      subjects: [{ kind: "User", name: "editor" }],
    });
  const asEditor = ["--context", `editor@${CONTROL_PLANE}`, "--member", `${EU}=${EU},${US}=${US}`];
  const drain = async (...args) => (await run("drain", "--yes", "--namespace", "left", ...asEditor, ...args)).stdout;
  lab.fleet.stop("collection");

  expect(await drain()).toMatch(/skipped .*refuses PropagationPolicy left\/cart-serviceexport/);
  await bind("fairlead-editor");
  await expect.poll(() => drain("--timeout", "0")).toContain("1 pending.");
  expect((await declarationsIn("left")).map(({ drained }) => drained).join()).toContain('"by":"editor"');
  expect(await drain()).toMatch(/skipped .*refuses Work karmada-es-eu-west/);
  expect(await heldOfEu("left")).toHaveLength(2);
  await bind("fairlead-drainer");
  await expect.poll(drain).toContain("1 done.");
  expect(await heldOfEu("left")).toEqual([]);
});

test("a policy that places two exports is written once, and only with their ticks", async () => {
  const resourceSelectors = [{ apiVersion: "multicluster.x-k8s.io/v1alpha1", kind: "ServiceExport" }];
  const apps = [await deploy("both", "cart"), await deploy("both", "pay")];
  const placement = { clusterAffinity: { clusterNames: [EU, AP] } };
  await lab.hub.put({
    kind: "PropagationPolicy",
    metadata: { namespace: "both", name: "exports" },
    spec: { resourceSelectors, placement, priority: 1 },
  });
  for (const app of apps) {
    await app.exportAndImport(SHARING);
    await lab.hub.delete("PropagationPolicy", "both", `${app.id.name}-serviceexport`);
  }
  await lab.fleet.settled();
  const drain = (...args) => run("drain", "--yes", "--namespace", "both", ...args);
  expect([(await drain()).code, await heldOfEu("both")]).toEqual([1, expect.objectContaining({ length: 4 })]);
  const { code, stderr } = await drain("--include-all");
  expect([code, stderr.match(/patch PropagationPolicy/g).length, await heldOfEu("both")]).toEqual([0, 1, []]);
});

test("without the list of Clusters a drain fails, as it cannot tell which services it has missed", async () => {
  lab.proxy.runAggregatedApiserver(false);
  expect(await run("drain", "--yes", "--namespace", "none")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Some services may be left out."),
  });
});

test("a name that no member has is an error", async () => {
  expect(await lab.run("drain", "eu-wets", "--yes")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/No member named eu-wets is known.*Did you mean eu-west\?/s),
  });
});
