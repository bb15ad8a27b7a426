// Every repair of an export and its import, on a real Karmada.

import { expect } from "@playwright/test";
import { lacksApi } from "@/core/objects/clusters";
import { ANNOTATION, FINALIZER, LABEL } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { test } from "./fixtures";
import { expectWorking, outlived, repair, sliceWork } from "./repairing";

const crdOf = (kind) => `${KINDS[kind].plural}.multicluster.x-k8s.io`;
const lacks = async (site, cluster, kind) => lacksApi(await site.hub.get("Cluster", undefined, cluster), kind);

/** An export from the first member and its import into the second, but for the policy `without`. */
async function exportAndImport(site, name, { without, spec } = {}) {
  const [provider, consumer] = site.fleet.reachable;
  await site.deploy(name, [provider]);
  for (const [kind, cluster] of [
    ["Service", provider],
    ["ServiceExport", provider],
    ["ServiceImport", consumer],
  ])
    if (kind !== without) await site.place(kind, name, [cluster], { propagateDeps: kind === "ServiceImport" });
  await site.hub.put({ kind: "ServiceExport", metadata: site.id(name) });
  const ports = [{ name: "http", port: 80, protocol: "TCP" }];
  await site.hub.put({
    kind: "ServiceImport",
    metadata: site.id(name),
    spec: { type: "ClusterSetIP", ports, ...spec },
  });
}

const expectImported = (site, name) => expectWorking(site, name, `derived-${name}`);

// It comes first, because it leaves the members with the CRDs that the other tests need.
test("a missing CRD is propagated, and an import that was refused before its CRD came is scheduled again", async ({
  page,
  site,
}) => {
  const [provider, consumer] = site.fleet.reachable;
  const bothLack = (await lacks(site, provider, "ServiceExport")) && (await lacks(site, consumer, "ServiceImport"));
  test.skip(!bothLack, "The members have the CRDs already, and this test removes none.");
  await exportAndImport(site, "crds");
  await expect
    .poll(async () => (await site.report("crds")).findings?.filter(({ code }) => code === "crd-missing"))
    .toHaveLength(2);

  await site.hub.put({
    kind: "ClusterPropagationPolicy",
    metadata: { name: "serviceimports-crd" },
    spec: {
      resourceSelectors: [
        {
          apiVersion: KINDS.CustomResourceDefinition.apiVersion,
          kind: "CustomResourceDefinition",
          name: crdOf("ServiceImport"),
        },
      ],
      placement: { clusterAffinity: { clusterNames: [consumer] } },
    },
  });
  await repair(page, site, "crds", "Schedule it again");
  await repair(page, site, "crds", "Propagate the CRD");
  await expectImported(site, "crds");
});

for (const [name, kind] of [
  ["unexported", "ServiceExport"],
  ["unimported", "ServiceImport"],
])
  test(`the missing policy of a ${kind} is added`, async ({ page, site }) => {
    await exportAndImport(site, name, { without: kind });
    await repair(page, site, name, "Add the missing policy");
    await expectImported(site, name);
  });

test("an import gets the Service's ports", async ({ page, site }) => {
  await exportAndImport(site, "unnamed", { spec: { ports: [{ port: 80, protocol: "TCP" }] } });
  await repair(page, site, "unnamed", "Copy the Service's ports to the import");
  await expectImported(site, "unnamed");
});

test("spec.ips is removed", async ({ page, site }) => {
  await exportAndImport(site, "ips", { spec: { ips: ["192.0.2.9"] } });
  await repair(page, site, "ips", "Remove spec.ips");
  await expectImported(site, "ips");
});

test("an orphan is released from a finalizer that nothing will remove", async ({ page, site }) => {
  await exportAndImport(site, "stuck");
  await expectImported(site, "stuck");
  // The controller of that finalizer passes over a Work with this annotation, as it does over all with its gate off.
  const annotations = { [ANNOTATION.provisionCluster]: site.fleet.reachable[0] };
  const collected = await sliceWork(site, site.fleet.reachable[0], LABEL.exportName, "stuck");
  const work = outlived(collected, { annotations, finalizers: [...collected.metadata.finalizers, FINALIZER.dispatch] });
  await site.hub.put(work);
  await repair(page, site, "stuck", "Delete its Works");
  await repair(page, site, "stuck", "Remove the finalizer");
  await expect.poll(() => site.hub.get("Work", work.metadata.namespace, work.metadata.name)).toBeUndefined();
  await expectImported(site, "stuck");
});
