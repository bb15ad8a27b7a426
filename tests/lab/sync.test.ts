import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { ageing } from "@/core/flow/ages";
import { ENGINE_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { parseObject } from "@/core/objects/kinds";
import { boundWork } from "@/lab/shapes/karmada";
import { HTTP_PORT, handWrittenSlice } from "@/lab/shapes/kubernetes";
import { LiveFleet } from "@/server/fleet/live-fleet";
import { Routes } from "@/server/fleet/routes";
import { resourcePath } from "@/server/kube/paths";
import { applyWrite } from "@/server/sync/apply";
import { planFor } from "@/server/sync/planning";
import { proveDeletions } from "@/server/sync/proof";
import { AP, addressesIn, countsOf, EU, oursIn, pathOf, reportFrom, US, useLab } from "../support/lab";

const lab = useLab();

afterEach(async () => {
  for (const { metadata } of await lab.hub.list("MultiClusterService")) await lab.annotate({ id: metadata }, null);
});

const gateOff = async (options = {}, consumers = [US]) =>
  (await lab.deploy({ pods: { [EU]: 2 }, ...options })).share({ providers: [EU], consumers, gate: false });
const serviceIn = ({ id }, cluster) => lab.api(cluster).get("Service", id.namespace, id.name);
const isMemberWrite = ({ member, method, path }) => member && method !== "GET" && !path.includes("accessreviews");
const matches = async (app, consumer, provider = EU) =>
  expect.poll(() => addressesIn(app, consumer)).toEqual(await addressesIn(app, provider));
const holder = async () => (await lab.hub.get("Lease", KARMADA_NAMESPACE, ENGINE_NAME))?.spec.holderIdentity;

async function syncedApp(options, consumers) {
  const app = await gateOff(options, consumers);
  await lab.annotate(app);
  const engine = lab.engine("--sync-namespaces", app.id.namespace);
  await matches(app, US);
  await expect.poll(() => serviceIn(app, US)).toBeDefined();
  return { app, engine };
}

describe("the command", () => {
  test("previews, syncs once with a warning, and stops", async () => {
    const app = await gateOff();
    const requests = lab.proxy.record();
    const preview = await lab.run("sync", pathOf(app), "--dry-run");
    expect(preview.stdout).toMatch(
      /us-east\n {2}create Service cart.*create EndpointSlice cart-eu-west-.*\+ 10\.10\./s,
    );
    expect(requests.filter(({ method, path }) => method !== "GET" && !path.includes("accessreviews"))).toEqual([]);

    const applied = await lab.run("sync", pathOf(app));
    expect(applied).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("us-east  Created the Service. Created 1 copy."),
      stderr: expect.stringContaining("later changes will not be synced"),
    });
    expect([await addressesIn(app, US), await holder()]).toEqual([await addressesIn(app, EU), undefined]);

    expect((await lab.run("sync", pathOf(app), "--stop")).code).toBe(0);
    expect([await oursIn(app, US), (await serviceIn(app, US))?.kind]).toEqual([[], "Service"]);
    expect((await lab.run("sync", pathOf(app), "--stop", "--remove-services")).code).toBe(0);
    expect([await serviceIn(app, US), (await serviceIn(app, EU))?.kind]).toEqual([undefined, "Service"]);
    expect((await lab.hub.get("MultiClusterService", app.id.namespace, app.id.name)).metadata.annotations).toEqual({});
  });

  test("counts a copy that had to wait for a slow list", async ({ onTestFinished }) => {
    const app = await gateOff({ serviceIn: [] });
    lab.proxy.delayAnswers(({ path }) => (/\/(pods|nodes)\?/.test(path) ? 400 : 0));
    onTestFinished(() => lab.proxy.delayAnswers(undefined));
    const { stdout } = await lab.run("sync", pathOf(app));
    expect(await oursIn(app, US)).toHaveLength(1);
    expect(stdout).toContain("us-east  Created the Service. Created 1 copy.");
  });

  test("counts what a running engine wrote before the annotation was answered", async ({ onTestFinished }) => {
    const app = await gateOff({ serviceIn: [] });
    const engine = lab.engine("--sync-namespaces", app.id.namespace);
    await expect.poll(holder).toBeTruthy();
    lab.proxy.delayAnswers(({ method, path }) => (method === "PATCH" && path.includes("multicluster") ? 3000 : 0));
    onTestFinished(() => lab.proxy.delayAnswers(undefined));
    const { stdout } = await lab.run("sync", pathOf(app));
    expect(stdout).toContain("us-east  Created the Service. Created 1 copy.");
    await engine.stop("SIGTERM");
  });

  test("counts a copy that a running engine wrote before its source was seen here", async ({ onTestFinished }) => {
    const app = await gateOff({ serviceIn: [] });
    const requests = lab.proxy.record();
    const watchesProvider = ({ member, path }) => member === EU && /(services|endpointslices)\?.*watch=/.test(path);
    const engine = lab.engine("--sync-namespaces", app.id.namespace);
    await expect.poll(() => requests.filter(watchesProvider).length).toBeGreaterThanOrEqual(2);
    await expect.poll(holder).toBeTruthy();
    lab.proxy.delayAnswers((request) => (watchesProvider(request) ? 4000 : 0));
    onTestFinished(() => lab.proxy.delayAnswers(undefined));
    const { stdout } = await lab.run("sync", pathOf(app));
    expect(stdout).toContain("us-east  Created the Service. Created 1 copy.");
    await engine.stop("SIGTERM");
  });

  test("stopping removes a copy whose labels someone took off", async () => {
    const app = await gateOff();
    await lab.run("sync", pathOf(app));
    const [
      {
        metadata: { namespace, name },
      },
    ] = await oursIn(app, US);
    await lab.api(US).patch("EndpointSlice", namespace, name, { metadata: { labels: null } });
    expect((await lab.run("sync", pathOf(app), "--stop")).code).toBe(0);
    expect(await lab.api(US).get("EndpointSlice", namespace, name)).toBeUndefined();
  });

  test("--watch takes no Lease in a cluster that is not Karmada", async () => {
    await lab.api(EU).put({ kind: "Namespace", metadata: { name: KARMADA_NAMESPACE } });
    const engine = lab.engine("--context", EU);
    await expect.poll(engine.output).toContain("is not a Karmada control plane");
    expect(await lab.api(EU).get("Lease", KARMADA_NAMESPACE, ENGINE_NAME)).toBeUndefined();
  });

  test("a preview names the rights that are lacking", async () => {
    const app = await gateOff();
    const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: "reader" } };
    await lab.api(US).put({
      ...rbac,
      kind: "ClusterRole",
      rules: [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] }],
    });
    await lab.api(US).put({
      ...rbac,
      kind: "ClusterRoleBinding",
      roleRef: { kind: "ClusterRole", name: "reader" },
      subjects: [{ kind: "User", name: "guest" }],
    });
    const flags = [pathOf(app), "--member", `${US}=guest@${US}`];
    expect((await lab.run("sync", ...flags, "--dry-run")).stdout).toContain(
      `These credentials may not create endpointslices in ${app.id.namespace}.`,
    );
    expect(await lab.run("sync", ...flags)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/failed {2}us-east.*"guest" cannot create/),
    });
  });
});

describe("the engine", () => {
  test("follows Pods and the Service with one write each, and restores what others change", async () => {
    const { app } = await syncedApp();
    const { namespace, name } = app.id;
    const requests = lab.proxy.record();
    await lab.hub.patch("Service", namespace, name, { spec: { ports: [{ ...HTTP_PORT, port: 81 }] } });
    await expect.poll(async () => (await serviceIn(app, US)).spec.ports[0].port).toBe(81);
    await lab.hub.patch("MultiClusterService", namespace, name, { metadata: { labels: { unrelated: "change" } } });
    await app.scale(EU, 1);
    await matches(app, US);
    expect(requests.filter(isMemberWrite).map(({ method }) => method)).toEqual(["PUT", "PUT"]);

    const [{ metadata }] = await oursIn(app, US);
    for (const vandalise of [
      () => lab.api(US).patch("EndpointSlice", namespace, metadata.name, { endpoints: [] }),
      () => lab.api(US).patch("EndpointSlice", namespace, metadata.name, { metadata: { labels: null } }),
      () => lab.api(US).delete("EndpointSlice", namespace, metadata.name),
    ]) {
      await vandalise();
      await matches(app, US);
    }
  });

  test("copies a name of 63 characters, both families and 1,000 endpoints", async () => {
    const { app } = await syncedApp({
      name: "n".repeat(63),
      pods: {},
      serviceIn: [EU],
      spec: { selector: undefined, ipFamilyPolicy: "RequireDualStack" },
    });
    const hosts = Array.from({ length: 1000 }, (_, index) => index);
    await lab.api(EU).put(
      handWrittenSlice(
        app.id,
        "v4",
        hosts.map((host) => `10.10.${100 + (host >> 8)}.${host & 255}`),
      ),
    );
    await lab.api(EU).put(
      handWrittenSlice(
        app.id,
        "v6",
        hosts.map((host) => `fd00:10::${(host + 1).toString(16)}`),
      ),
    );
    await matches(app, US);
    expect(countsOf(await lab.diagnose(app))).toEqual(["healthy", "us-east 2000/2000"]);
  });

  test("delivers through Works to a member with no route, and withdraws them", async () => {
    const { app } = await syncedApp({}, [US, AP]);
    await app.scale(EU, 3);
    await matches(app, AP);
    expect((await lab.diagnose(app)).consumers[0]).toMatchObject({
      cluster: AP,
      usable: null,
      deliveredBy: ["Fairlead"],
    });
    await lab.hub.delete("Service", app.id.namespace, app.id.name);
    await expect.poll(async () => [await oursIn(app, AP), await serviceIn(app, AP)]).toEqual([[], undefined]);
  });

  test("sweeps what was deleted while it was down, and spares Services until theirs is gone", async () => {
    const { app, engine } = await syncedApp();
    await engine.stop();
    await lab.hub.delete("MultiClusterService", app.id.namespace, app.id.name);
    lab.engine();
    await expect.poll(() => oursIn(app, US)).toEqual([]);
    expect(await serviceIn(app, US)).toBeDefined();
    await lab.hub.delete("Service", app.id.namespace, app.id.name);
    await expect.poll(() => serviceIn(app, US)).toBeUndefined();
  });

  test("fills a gap of Karmada's, and hands back when Karmada recovers", async () => {
    const app = await (
      await (await lab.deploy({ pods: { [EU]: 2 } })).share({ providers: [EU], consumers: [US] })
    ).carry();
    await lab.annotate(app);
    lab.engine("--grace", "1s", "--sync-namespaces", app.id.namespace);
    await app.deleteCopies(US);
    await expect.poll(() => oursIn(app, US)).toHaveLength(1);
    expect(await lab.diagnose(app)).toMatchObject({
      health: "healthy",
      findings: [{ code: "slice-missing", severity: "info", coveredByFairlead: true }],
    });
    await app.carry();
    await expect.poll(() => oursIn(app, US)).toEqual([]);
    expect(await addressesIn(app, US)).toEqual(await addressesIn(app, EU));
  });

  test("hands its Service over, with its UID", async () => {
    const { app } = await syncedApp();
    const { uid } = (await serviceIn(app, US)).metadata;
    await lab.hub.put(boundWork(US, app.service()));
    await expect
      .poll(async () => (await serviceIn(app, US)).metadata)
      .toMatchObject({
        uid,
        labels: { "karmada.io/managed": "true" },
        annotations: { "work.karmada.io/namespace": `karmada-es-${US}` },
      });
  });

  test("a refusal shows in another process with the apiserver's reason, holds up no copy, and clears", async () => {
    const spec = { type: "NodePort", ports: [{ ...HTTP_PORT, nodePort: 31_111 }] };
    const app = await gateOff({ spec });
    await lab.api(US).put({ kind: "Service", metadata: { ...app.id, name: "squatter" }, spec });
    await lab.annotate(app);
    const engine = lab.engine("--sync-namespaces", app.id.namespace);
    const server = await lab.serve("--no-engine");
    await expect.poll(engine.output).toContain("port is already allocated");
    const published = async () => (await lab.hub.get("ConfigMap", KARMADA_NAMESPACE, ENGINE_NAME))?.data;
    await expect.poll(published).toHaveProperty(`${app.id.namespace}_${app.id.name}`);
    const failure = async () => {
      const report = await reportFrom(server, app);
      return report.findings?.find(({ code }) => code === "sync-failing") ?? report;
    };
    await expect
      .poll(failure)
      .toMatchObject({ cluster: US, quote: expect.stringContaining("port is already allocated") });
    await app.scale(EU, 3);
    await matches(app, US);
    await lab.api(US).delete("Service", app.id.namespace, "squatter");
    await expect.poll(async () => countsOf(await reportFrom(server, app))).toEqual(["healthy", "us-east 3/3"]);
  });
});

describe("writes whose answers come after the watch has shown them", () => {
  const BOTH_CREATED = [
    expect.stringMatching(/^MultiClusterService Synced: Created EndpointSlice cart-eu-west-\w+ in us-east\./),
    expect.stringMatching(/^MultiClusterService Synced: Created Service cart in us-east\./),
  ];

  /** The apiserver records Events too, at times of its own. */
  async function ourEvents({ id }) {
    const path = `${resourcePath("v1", "events", id.namespace)}?fieldSelector=source%3Dfairlead`;
    const { items } = await lab.hub.client.request("GET", path);
    return items.map(({ involvedObject, reason, message }) => `${involvedObject.kind} ${reason}: ${message}`).sort();
  }

  beforeEach(() => {
    lab.proxy.delayAnswers((request) => (isMemberWrite(request) ? 400 : 0));
    return () => lab.proxy.delayAnswers(undefined);
  });

  test("have their Events when a one-off sync ends", async () => {
    const app = await gateOff();
    expect((await lab.run("sync", pathOf(app))).code).toBe(0);
    expect(await ourEvents(app)).toEqual(BOTH_CREATED);
  });

  test("have their Events when SIGTERM ends the engine", async () => {
    const { app, engine } = await syncedApp();
    expect(await engine.stop("SIGTERM")).toBe(0);
    expect(await ourEvents(app)).toEqual(BOTH_CREATED);
  });
});

describe("a cache that is wrong", () => {
  async function staleView() {
    const app = await gateOff();
    await lab.run("sync", pathOf(app));
    const fleet = new LiveFleet(new Routes({ kubeconfig: lab.kubeconfig, leaseNamespace: KARMADA_NAMESPACE }));
    const options = (intent) => ({ intent, ages: ageing({ now: Date.now(), graceMs: 0, watched: false }) });
    const plan = (intent) =>
      planFor(fleet, { ...app.id, kind: "MultiClusterService" }, Date.now(), options(intent)).plan;
    await expect.poll(() => [plan().holds, plan("stop").changes.length]).toEqual([[], 1]);
    fleet.close();
    return { app, fleet, plan, options };
  }

  test("deletes nothing that fresh lists do not confirm", async () => {
    const { app, fleet, plan, options } = await staleView();
    fleet.store.put(EU, (await app.slices(EU))[0], false);
    expect(plan().changes).toMatchObject([{ action: "delete" }]);
    const prove = () => proveDeletions(fleet, { ...app.id, kind: "MultiClusterService" }, plan().changes, options);
    const requests = lab.proxy.record();
    expect(await prove()).toMatchObject([{ doubt: { unread: false } }]);
    // With a resourceVersion, the apiserver may answer from its cache, which can lag as the watch does.
    const ofWorks = requests.filter(({ path }) => /\/works\?.*limit=/.test(path));
    expect(new Set(ofWorks.map(({ path }) => path.includes("resourceVersion=")))).toEqual(new Set([false]));
    await lab.api(EU).delete("EndpointSlice", app.id.namespace, (await app.slices(EU))[0].metadata.name);
    expect(await prove()).toEqual([{ change: expect.objectContaining({ action: "delete" }) }]);
  });

  test("neither updates nor deletes an object that another has taken since", async () => {
    const { app, fleet, plan } = await staleView();
    const [copy] = await oursIn(app, US);
    await lab.api(US).patch("EndpointSlice", app.id.namespace, copy.metadata.name, { metadata: { annotations: null } });
    fleet.store.put(
      EU,
      parseObject("EndpointSlice", handWrittenSlice(app.id, (await app.slices(EU))[0].metadata.name, ["10.10.9.9"])),
      true,
    );
    const occasion = {
      fleet,
      topic: pathOf(app),
      signal: new AbortController().signal,
      mayWrite: () => true,
    };
    for (const [intent, verb] of [
      ["sync", "replace"],
      ["stop", "delete"],
    ]) {
      const writes = plan(intent).changes.map(({ write }) => write);
      expect(writes).toMatchObject([{ verb }]);
      await expect(applyWrite(occasion, writes[0])).rejects.toMatchObject({ details: { status: 409 } });
    }
    expect(await addressesIn(app, US)).toEqual(await addressesIn(app, EU));
  });
});

describe("the Lease", () => {
  test("serve takes it only when needed, yields to --watch, and has it back on SIGTERM", async () => {
    const app = await gateOff();
    const server = await lab.serve("--sync-namespaces", app.id.namespace, "--grace", "0");
    await expect.poll(async () => (await reportFrom(server, app)).health).toBe("broken");
    expect(await holder()).toBeUndefined();
    await lab.annotate(app);
    await expect.poll(holder).toMatch(/^serve\//);
    const engine = lab.engine();
    await expect.poll(holder).toMatch(/^watch\//);
    expect(await engine.stop("SIGTERM")).toBe(0);
    expect((await holder()) ?? "").not.toMatch(/^watch\//);
    await expect.poll(holder).toMatch(/^serve\//);
  });

  test("a standby waits out a holder that froze, which writes nothing when it wakes", async () => {
    const { app, engine: first } = await syncedApp();
    // Limited to this namespace, or its clean-up after other tests would count among the writes.
    const second = lab.engine("--sync-namespaces", app.id.namespace);
    await expect.poll(second.output).toContain("Syncing");
    first.child.kill("SIGSTOP");
    const before = (await lab.hub.get("Lease", KARMADA_NAMESPACE, ENGINE_NAME)).spec;
    await app.scale(EU, 3);
    await matches(app, US);
    const after = (await lab.hub.get("Lease", KARMADA_NAMESPACE, ENGINE_NAME)).spec;
    expect(Date.parse(after.acquireTime) - Date.parse(before.renewTime)).toBeGreaterThanOrEqual(
      before.leaseDurationSeconds * 1000,
    );

    const requests = lab.proxy.record();
    first.child.kill("SIGCONT");
    await app.scale(EU, 2);
    await matches(app, US);
    await first.stop();
    expect([requests.filter(isMemberWrite).length, await holder()]).toEqual([1, after.holderIdentity]);
  });
});
