import { expect, test } from "vitest";
import { ANNOTATION, FINALIZER, KARMADA_NAMESPACE, LABEL } from "@/core/objects/keys";
import { conditionOf } from "@/core/objects/meta";
import { endpointsOf, isSource } from "@/core/objects/slices";
import { executionNamespace, workName } from "@/core/objects/works";
import { DeclaredApp } from "@/lab/declared-app";
import { AP, addressesIn, EU, oursIn, US, useLab } from "../support/lab";

const lab = useLab({ reacting: { leaseSeconds: 2, notReadyAfterMs: 3000 } });

const deploy = (namespace, pods, more) => DeclaredApp.deploy(lab, { namespace, name: "cart", pods, ...more });
const shared = async (namespace, pods, consumers, more) =>
  (await deploy(namespace, pods, more)).share({ providers: Object.keys(pods), consumers });
async function podAddresses(app, ...clusters) {
  const pods = (await Promise.all(clusters.map(app.pods))).flat();
  expect(pods.length).toBeGreaterThanOrEqual(clusters.length);
  return pods.map(({ status }) => status.podIP).sort();
}

const getIn = (api, kind, { id }, name = id.name) => api.get(kind, id.namespace, name);
const readiness = async (cluster) => conditionOf(await lab.hub.get("Cluster", undefined, cluster), "Ready").status;

async function change(action) {
  await action();
  await lab.fleet.settled();
}

async function whileStopped(part, scope, action) {
  lab.fleet.stop(part, scope);
  await action().finally(() => change(() => lab.fleet.start(part, scope)));
}

test("a MultiClusterService is followed through its edits, and leaves its Services behind", async () => {
  const app = await shared("follows", { [EU]: 2, [AP]: 1 }, [US], { serviceIn: [] });
  const { namespace, name } = app.id;
  expect(await podAddresses(app, EU, AP)).toHaveLength(3);
  expect(await addressesIn(app, US)).toEqual(await podAddresses(app, EU, AP));

  await app.scale(EU, 3);
  await change(() =>
    lab.hub.patch("Service", namespace, name, { spec: { ports: [{ name: "web", port: 80, targetPort: 9000 }] } }),
  );
  const copies = (await app.slices(US)).filter((slice) => !isSource(slice));
  expect(copies.flatMap(endpointsOf)).toHaveLength(4);
  expect(copies.flatMap(({ ports }) => ports)).toMatchObject(Array(2).fill({ name: "web", port: 9000 }));

  await app.share({ providers: [EU], consumers: [US] });
  expect(await addressesIn(app, US)).toEqual(await podAddresses(app, EU));
  expect(await getIn(lab.api(AP), "Service", app)).toBeUndefined();

  await whileStopped("gate", { service: app.id }, async () => {
    await change(() => lab.hub.delete("MultiClusterService", namespace, name));
    expect((await getIn(lab.hub, "MultiClusterService", app)).metadata.finalizers).toEqual([FINALIZER.mcs]);
  });
  expect(await getIn(lab.hub, "MultiClusterService", app)).toBeUndefined();
  expect(await addressesIn(app, US)).toEqual([]);
  expect(await getIn(lab.api(US), "Service", app)).toBeDefined();
  expect(await getIn(lab.hub, "ResourceBinding", app, "cart-service")).toBeDefined();
});

test("an import gets its derived Service and slices only as dependencies, and takes them with it", async () => {
  const app = await deploy("imports", { [EU]: 2 });
  const imported = { slices: (cluster) => lab.api(cluster).list("EndpointSlice", { namespace: "imports" }) };
  await whileStopped("dependencies", { service: app.id }, async () => {
    await app.exportAndImport({ providers: [EU], consumers: [US] });
    expect(await getIn(lab.api(US), "ServiceImport", app)).toBeDefined();
    expect(await getIn(lab.api(US), "Service", app, "derived-cart")).toBeUndefined();
  });
  await app.restart(EU);
  expect(await addressesIn(imported, US)).toEqual(await podAddresses(app, EU));

  await change(() => lab.api(US).delete("Service", "imports", "derived-cart"));
  expect(await getIn(lab.api(US), "Service", app, "derived-cart")).toBeDefined();

  await change(() => lab.hub.delete("ServiceImport", "imports", "cart"));
  expect([await lab.api(US).list("Service", { namespace: "imports" }), await imported.slices(US)]).toEqual([[], []]);
  expect(await lab.hub.list("EndpointSlice", { namespace: "imports" })).toHaveLength(1);
  await change(() => lab.hub.delete("ServiceExport", "imports", "cart"));
  expect(await lab.hub.list("EndpointSlice", { namespace: "imports" })).toEqual([]);
});

test("a CRD that a member lacks shows on its Cluster, and a policy brings it", async () => {
  const name = "serviceimports.multicluster.x-k8s.io";
  const app = await deploy("crds", { [EU]: 1 });
  await lab.api(AP).delete("CustomResourceDefinition", undefined, name);
  const served = async () => JSON.stringify((await lab.hub.get("Cluster", undefined, AP)).status.apiEnablements);
  await expect.poll(served).not.toContain("ServiceImport");
  await app.exportAndImport({ providers: [EU], consumers: [AP] });
  expect(conditionOf(await getIn(lab.hub, "ResourceBinding", app, "cart-serviceimport"), "Scheduled").status).toBe(
    "False",
  );
  await lab.hub.put({
    kind: "ClusterPropagationPolicy",
    metadata: { name: "imports" },
    spec: {
      resourceSelectors: [{ kind: "CustomResourceDefinition", name }],
      placement: { clusterAffinity: { clusterNames: [AP] } },
    },
  });
  await expect.poll(() => getIn(lab.api(AP), "ServiceImport", app)).toBeDefined();
});

test("a part that is stopped for one service freezes that alone, and catches up", async () => {
  const [app, other] = await Promise.all([shared("frozen", { [AP]: 1 }, [US]), shared("moving", { [AP]: 1 }, [US])]);
  for (const part of ["controllers", "agent", "gate", "collection", "dispatch", "execution"]) {
    const before = await addressesIn(app, US);
    await whileStopped(part, { service: app.id }, async () => {
      await Promise.all([app.restart(AP), other.restart(AP)]);
      expect(await addressesIn(app, US), part).toEqual(before);
      expect(await addressesIn(other, US), part).toEqual(await podAddresses(other, AP));
    });
    expect(await addressesIn(app, US), part).not.toEqual(before);
    expect(await addressesIn(app, US), part).toEqual(await podAddresses(app, AP));
  }
  await whileStopped("scheduler", {}, async () => {
    await app.share({ providers: [AP], consumers: [US, EU] });
    expect(await getIn(lab.api(EU), "Service", app)).toBeUndefined();
  });
  expect(await getIn(lab.api(EU), "Service", app)).toBeDefined();
});

test("a deleted copy waits for its source to change, and a source that went unseen keeps its copy", async () => {
  const app = await shared("quirks", { [EU]: 1 }, [US]);
  await app.deleteCopies(US);
  expect(await addressesIn(app, US)).toEqual([]);
  await app.scale(EU, 2);
  expect(await addressesIn(app, US)).toEqual(await podAddresses(app, EU));

  const sourceName = async () => (await app.slices(EU))[0].metadata.name;
  const deleteSource = async () => lab.api(EU).delete("EndpointSlice", "quirks", await sourceName());
  const copied = async () =>
    (await app.slices(US)).filter(({ metadata }) => ANNOTATION.provisionCluster in metadata.annotations);
  await change(deleteSource);
  expect(await copied()).toHaveLength(1);
  const unseen = await sourceName();
  await whileStopped("controllers", {}, () => change(deleteSource));
  expect(await copied()).toHaveLength(2);
  await change(() => lab.hub.delete("Work", executionNamespace(EU), workName("EndpointSlice", "quirks", unseen)));
  expect((await copied()).map(({ metadata }) => metadata.name)).toEqual([`${EU}-${await sourceName()}`]);
});

test("Pods come back as their workload has them, and one that terminates still serves", async () => {
  const [app, stateful] = await Promise.all([
    shared("crashing", { [EU]: 2 }, [US], { ready: false }),
    shared("stateful", { [EU]: 1 }, [US], { stateful: true }),
  ]);
  const seen = async (each) => (await each.slices(US)).flatMap(endpointsOf);
  const before = await seen(app);
  await app.restart(EU);
  const after = await seen(app);
  expect(after).toMatchObject([{ ready: false }, { ready: false }]);
  expect(new Set([...before, ...after].flatMap(({ address, pod }) => [address, pod])).size).toBe(8);

  const [{ address }] = await seen(stateful);
  const release = await stateful.terminate(EU, "cart-0");
  expect((await stateful.slices(US)).flatMap(({ endpoints }) => endpoints)).toMatchObject([
    { conditions: { ready: false, serving: true, terminating: true } },
  ]);
  await release();
  expect(await seen(stateful)).toMatchObject([
    { pod: "cart-0", ready: true, address: expect.not.stringMatching(`^${address}$`) },
  ]);
});

test("Fairlead's Works reach the Pull member, and Karmada takes over once its gate is on", async () => {
  const app = await deploy("synced", { [EU]: 2 });
  await whileStopped("gate", { service: app.id }, async () => {
    await app.share({ providers: [EU], consumers: [AP] });
    lab.engine();
    await lab.annotate(app);
    await expect.poll(() => addressesIn(app, AP)).toEqual(await podAddresses(app, EU));
    expect(await oursIn(app, AP)).toHaveLength(1);
  });
  expect((await getIn(lab.api(AP), "Service", app)).metadata.labels).toHaveProperty([LABEL.bindingId]);
  expect((await app.slices(AP)).map(({ metadata }) => metadata.annotations[ANNOTATION.provisionCluster])).toContain(EU);
});

test("a stopped process stops renewing its Lease, and a stopped agent leaves its cluster unknown", async () => {
  const leases = {
    controllers: "karmada-controller-manager",
    scheduler: "karmada-scheduler",
    agent: `karmada-agent-${AP}`,
  };
  const lapsed = async () => {
    const all = await lab.hub.list("Lease", { namespace: KARMADA_NAMESPACE, LABEL });
    return all
      .filter(({ spec }) => Date.parse(spec.renewTime) + spec.leaseDurationSeconds * 1000 < Date.now())
      .map(({ metadata }) => metadata.name);
  };
  for (const [part, lease] of Object.entries(leases)) {
    await whileStopped(part, {}, async () => {
      await expect.poll(lapsed).toEqual([lease]);
      if (part === "agent") await expect.poll(() => readiness(AP)).toBe("Unknown");
    });
    await expect.poll(lapsed).toEqual([]);
  }
  expect(await readiness(AP)).toBe("True");
});

test("a member that stops answering turns not ready, keeps its endpoints in others, and catches up after", async () => {
  const app = await shared("outage", { [EU]: 1, [US]: 1 }, [EU, US]);
  const stranded = await podAddresses(app, EU);
  await change(() => lab.processes.signal(EU, "SIGSTOP"));
  try {
    expect([await readiness(EU), await readiness(US)]).toEqual(["False", "True"]);
    await app.restart(US);
    expect(await addressesIn(app, US)).toEqual([...stranded, ...(await podAddresses(app, US))].sort());
  } finally {
    await change(() => lab.processes.signal(EU, "SIGCONT"));
  }
  expect(await lab.hub.get("Cluster", undefined, EU)).toMatchObject({ spec: { taints: [] } });
  expect(await readiness(EU)).toBe("True");
  expect(await addressesIn(app, EU)).toEqual(await podAddresses(app, EU, US));
});
