import { describe, expect, test } from "vitest";
import { clusternetDerivedName } from "@/core/objects/clusternet";
import { ENGINE_NAME } from "@/core/objects/keys";
import { readyEndpoints } from "@/core/objects/slices";
import { stageExport } from "@/lab/plain-hub";
import { boundWork } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import { folderWith } from "../support/folder";
import { AP, addressesIn, countsOf, EU, pathOf, reportFrom, US, useLab } from "../support/lab";

const lab = useLab();

const slicesOf = (cluster, { namespace, name }) =>
  lab.api(cluster).list("EndpointSlice", { namespace, labelSelector: `kubernetes.io/service-name=${name}` });
const addressesOf = async (cluster, derived) =>
  readyEndpoints(await slicesOf(cluster, derived))
    .map(({ address }) => address)
    .sort();
const serviceIn = (cluster, { namespace, name }) => lab.api(cluster).get("Service", namespace, name);
const annotate = (api, { namespace, name }, annotations) =>
  api.patch("ServiceImport", namespace, name, { metadata: { annotations } });
const causes = ({ findings }) =>
  findings.filter(({ rootCause, severity }) => rootCause && severity !== "info").map(({ code }) => code);

describe("on Karmada", () => {
  test("an import without its dependencies is delivered, followed, and handed back", async () => {
    const app = await (await lab.deploy({ pods: { [EU]: 2 } })).exportAndImport({
      providers: [EU],
      consumers: [EU, US, AP],
      dependencies: false,
    });
    const derived = { ...app.id, name: "derived-cart" };
    await annotate(lab.hub, app.id, { "fairlead.dev/sync": "true" });
    lab.engine("--grace", "0", "--sync-namespaces", app.id.namespace);
    await app.scale(EU, 3);
    for (const cluster of [EU, US, AP]) {
      await expect.poll(() => addressesOf(cluster, derived)).toEqual(await addressesIn(app, EU));
      await expect
        .poll(async () => (await serviceIn(cluster, derived))?.spec.ports)
        .toMatchObject([{ name: "http", port: 80 }]);
    }
    await app.carry();
    expect(countsOf(await lab.diagnose(app, "--member", `${AP}=${AP}`))).toEqual([
      "healthy",
      "ap-south 3/3",
      "eu-west 3/3",
      "us-east 3/3",
    ]);

    const { uid } = (await serviceIn(US, derived)).metadata;
    await lab.hub.put(boundWork(US, service(derived)));
    await expect
      .poll(async () => (await serviceIn(US, derived)).metadata)
      .toMatchObject({ uid, labels: { "karmada.io/managed": "true" } });
    await lab.hub.delete("ServiceImport", app.id.namespace, app.id.name);
    for (const cluster of [EU, AP])
      await expect
        .poll(async () => [await slicesOf(cluster, derived), await serviceIn(cluster, derived)])
        .toEqual([[], undefined]);
  });

  test("a Headless import gets its Service, and equal hostnames are named", async () => {
    const app = await lab.deploy({ pods: { [EU]: 1, [US]: 1 }, stateful: true, spec: { clusterIP: "None" } });
    await (await app.exportAndImport({ providers: [EU, US], consumers: [US], spec: { type: "Headless" } })).carry();
    expect(causes(await lab.diagnose(app))).toEqual(["headless-import-ignored"]);
    expect((await lab.run("sync", pathOf(app))).stdout).toContain("us-east  Created the Service.");
    expect((await serviceIn(US, { ...app.id, name: "derived-cart" })).spec.clusterIP).toBe("None");
    const report = await lab.diagnose(app);
    expect(report.findings.find(({ code }) => code === "hostname-collision").fix).toContain("spec.ordinals.start");
    expect(report.endpoints[0].dnsName).toBe(`cart-0.derived-cart.${app.id.namespace}.svc`);
  });
});

describe("on a hub that is not Karmada", () => {
  // One of the lab's members has the two CRDs and nothing of Karmada's, as a Clusternet parent does.
  const flags = ["--context", AP, "--member", `${EU}=${EU}`, "--member", `${US}=${US}`];
  const plain = () => ({ ...lab, hub: lab.api(AP), members: [EU, US] });

  test("a Clusternet import of another name and namespace is diagnosed, synced, followed and removed", async () => {
    const id = { namespace: "front", name: "my-svc" };
    const app = await stageExport(plain(), {
      namespace: "back",
      name: "web",
      pods: { [EU]: 2 },
      importAs: id,
      consumers: `${US}, ${EU}`,
    });
    const derived = { ...id, name: clusternetDerivedName(app.id) };
    const before = await lab.diagnose({ id }, ...flags);
    expect(countsOf(before)).toEqual(["broken", "eu-west 0/2", "us-east 0/2"]);
    expect([causes(before), before.unread]).toEqual([
      ["derived-service-not-delivered", "derived-service-not-delivered"],
      [],
    ]);
    expect(before.consumers[0].hops.map(({ hop }) => hop)).toEqual([
      "declared",
      "backends",
      "delivered",
      "usable",
      "network",
    ]);
    expect(before.findings.map(({ summary }) => summary).join()).not.toContain("Karmada");
    expect((await lab.run("diagnose", pathOf(app), ...flags)).stderr).toContain(
      "There is no multi-cluster service back/web",
    );

    const out = `${folderWith()}/plain.tar.gz`;
    await lab.run("snapshot", "front/my-svc", "--out", out, ...flags);
    expect(causes(await lab.diagnose({ id }, "--snapshot", out))).toEqual(causes(before));
    expect((await lab.run("sync", "front/my-svc", "--sync-namespaces", "front", ...flags)).stderr).toContain(
      "The namespace back is outside --sync-namespaces.",
    );

    const server = await lab.serve("--grace", "0", ...flags);
    await annotate(lab.api(AP), id, { "fairlead.dev/sync": "true" });
    await app.scale(EU, 3);
    await expect
      .poll(async () => countsOf(await reportFrom(server, { id })))
      .toEqual(["healthy", "eu-west 3/3", "us-east 3/3"]);
    expect(await addressesOf(US, derived)).toEqual(await addressesIn(app, EU));
    expect((await lab.api(AP).get("Lease", "kube-system", ENGINE_NAME)).spec.holderIdentity).toMatch(/^serve\//);
    expect(countsOf(await lab.diagnose({ id }, ...flags))).toEqual(["healthy", "eu-west 3/3", "us-east 3/3"]);

    await annotate(lab.api(AP), id, { "fairlead.dev/consumers": US });
    await expect.poll(async () => [await slicesOf(EU, derived), await serviceIn(EU, derived)]).toEqual([[], undefined]);
    await lab.api(EU).delete("ServiceExport", "back", "web");
    await expect.poll(() => slicesOf(US, derived)).toEqual([]);
    await expect.poll(async () => causes(await reportFrom(server, { id }))).toEqual(["export-not-propagated"]);
    await lab.api(AP).delete("ServiceImport", id.namespace, id.name);
    await expect.poll(() => serviceIn(US, derived)).toBeUndefined();
  });

  test("each fault of the declaration is named, and the unready Pods of another namespace too", async () => {
    const stage = (name, options) => stageExport(plain(), { namespace: "faults", name, pods: { [EU]: 1 }, ...options });
    await Promise.all([
      stage("lonely"),
      stage("nowhere", { consumers: "" }),
      stage("typo", { consumers: "us-eats" }),
      stage("sick", { consumers: US, ready: false, importAs: { namespace: "clients", name: "sick" } }),
    ]);
    const { services } = JSON.parse((await lab.run("diagnose", "-o", "json", "--grace", "0", ...flags)).stdout);
    expect(Object.fromEntries(services.map((each) => [each.name, causes(each)]))).toMatchObject({
      lonely: ["import-missing"],
      nowhere: ["import-not-propagated"],
      typo: ["cluster-not-found"],
      sick: ["pods-not-ready", "derived-service-not-delivered"],
    });
    expect(services.find(({ name }) => name === "sick").findings[0].evidence).toMatchObject({
      kind: "Pod",
      namespace: "faults",
    });
  });
});
