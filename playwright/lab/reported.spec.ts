// The situations of docs/troubleshooting.md, as users reported them.
import { expect } from "@playwright/test";
import { KINDS } from "@/core/objects/kinds";
import { isSource } from "@/core/objects/slices";
import { apiEnablements } from "@/lab/shapes/cluster";
import { boundWork, failedStatus, multiClusterService } from "@/lab/shapes/karmada";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { App } from "@/lab/stage";
import { consumer, diagnosis, openService, submitForm, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const expectCauses = (page, codes) =>
  expect(diagnosis(page).getByRole("article").locator("p > code.text-xs")).toHaveText(codes);
const WEB = { spec: { ports: [{ ...HTTP_PORT, name: "web" }] }, stateful: true, pods: { [EU]: 2, [US]: 2 } };

test("the derived Service never reaches the importer", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "derived", pods: { [EU]: 2 } });
  await (await app.exportAndImport({ providers: [EU], consumers: [US], dependencies: false })).carry();
  await openService(page, server, app.id);
  await expectCauses(page, ["derived-service-not-delivered"]);
  await expect(diagnosis(page)).toContainText("PropagateDeps=true");
  await expect(consumer(page, US)).toContainText("derived-derived.reported.svc");
});

test("two clusters export and import, with an unnamed port and spec.ips", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "both", ...WEB });
  await app.exportAndImport({
    providers: [EU, US],
    consumers: [EU, US],
    spec: { ips: ["192.0.2.7"], ports: [{ port: 80, protocol: "TCP" }] },
  });
  await openService(page, server, app.id);
  await expectCauses(page, [
    "slices-not-collected",
    "slices-not-collected",
    "port-name-mismatch",
    "import-ips-ignored",
  ]);
  await app.carry();
  await expectCauses(page, ["port-name-mismatch", "import-ips-ignored"]);
  await expect(verdict(page)).toContainText(/none of the 4 ready endpoints.*an unnamed port.*the port web/);
});

test("beside Submariner slices are not collected, and the failed CRD Works are not blamed", async ({
  page,
  lab,
  server,
}) => {
  for (const cluster of [EU, US]) {
    await lab.hub.patch("Cluster", undefined, cluster, {
      status: { apiEnablements: [...apiEnablements(), { groupVersion: "submariner.io/v1", resources: [] }] },
    });
    for (const kind of ["ServiceExport", "ServiceImport"]) {
      const crd = {
        kind: "CustomResourceDefinition",
        metadata: { name: `${KINDS[kind].plural}.multicluster.x-k8s.io` },
      };
      await lab.hub.put({ ...boundWork(cluster, crd), status: failedStatus("already exists in the cluster") });
    }
  }
  const app = await (await App.deploy(lab, { namespace: "reported", name: "beside", pods: { [EU]: 2 } })).share({
    providers: [EU],
    consumers: [US],
  });
  await openService(page, server, app.id);
  await expectCauses(page, ["slices-not-collected"]);
  await expect(diagnosis(page)).toContainText("Submariner is installed in us-east and eu-west.");
});

test("type LoadBalancer, a name that differs, and both types", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "front", pods: { [EU]: 2 } });
  const lists = { providerClusters: [{ name: EU }], consumerClusters: [{ name: US }] };
  await app.share({ providers: [EU], consumers: [], gate: false, spec: { ...lists, types: ["LoadBalancer"] } });
  await openService(page, server, app.id);
  await expectCauses(page, ["load-balancer-unserved"]);

  await (
    await app.share({ providers: [EU], consumers: [US], spec: { ...lists, types: ["CrossCluster", "LoadBalancer"] } })
  ).carry();
  await expectCauses(page, ["load-balancer-unserved", "types-conflict"]);
  await expect(diagnosis(page)).not.toContainText("gateway");
  await expect(verdict(page)).toContainText("No provider has given this LoadBalancer service an address.");

  await App.deploy(lab, { namespace: "reported", name: "back", pods: { [EU]: 1 } });
  const misnamed = { ...app.id, name: "back-cross" };
  await lab.hub.put(multiClusterService(misnamed, lists, true));
  await openService(page, server, misnamed);
  await expectCauses(page, ["service-not-found"]);
  await expect(diagnosis(page)).toContainText("create it again with the name back.");
});

test("a StatefulSet has only its own endpoints, with the old fields and the new", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "ledger", ...WEB });
  const sharing = { providers: [EU, US], consumers: [EU, US], gate: false };
  await app.share({ ...sharing, spec: { serviceProvisionClusters: [EU, US], serviceConsumptionClusters: [EU, US] } });
  await openService(page, server, app.id, `&consumer=${EU}`);
  await expectCauses(page, ["controller-not-running", "deprecated-fields-ignored", "workload-not-placed"]);
  await app.share(sharing);
  await expectCauses(page, ["controller-not-running"]);
  await expect(verdict(page)).toContainText(/only their own 2 of 4.*gate is probably off/);
});

test("a suspension names its policy, whose YAML opens from the finding", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "held", pods: { [EU]: 1 } });
  await (await app.share({ providers: [EU], consumers: [US] })).carry();
  const spec = { suspension: { dispatchingOnClusters: { clusterNames: [US] } } };
  const resourceSelectors = [{ apiVersion: "v1", kind: "Service", name: "held" }];
  await lab.hub.put({ kind: "PropagationPolicy", metadata: app.id, spec: { ...spec, resourceSelectors } });
  await lab.hub.patch("ResourceBinding", "reported", "held-service", { spec });
  await lab.api(US).delete("Service", "reported", "held");
  await openService(page, server, app.id);
  await expect(verdict(page)).toContainText("PropagationPolicy held suspends the dispatch of Service held to us-east.");
  await diagnosis(page).getByRole("button", { name: "YAML of PropagationPolicy held" }).first().click();
  await expect(page.getByRole("dialog")).toContainText("dispatchingOnClusters:");
});

test("a former consumer's copy is shown to the others, and removed with its Work", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "reported", name: "former", pods: { [EU]: 1 } });
  await (await app.share({ providers: [EU], consumers: [US, AP] })).carry();
  await lab.hub.patch("MultiClusterService", "reported", "former", { spec: { consumerClusters: [{ name: US }] } });
  const works = () =>
    lab.hub.list("Work", {
      namespace: `karmada-es-${AP}`,
      labelSelector: "multiclusterservice.karmada.io/name=former",
    });
  expect(await works()).toHaveLength(1);
  await openService(page, server, app.id);
  await diagnosis(page).getByRole("button", { name: "Remove the orphans…" }).click();
  await submitForm(page, "Apply");
  await expect
    .poll(async () => [await works(), (await app.slices(AP)).filter((slice) => !isSource(slice))])
    .toEqual([[], []]);
  await expect(page.getByRole("main").getByText("Healthy", { exact: true })).toBeVisible();
});
