// Every repair of a MultiClusterService, on a real Karmada with the feature gate on.

import { expect } from "@playwright/test";
import { LABEL } from "@/core/objects/keys";
import { isBoundByMcs } from "@/core/placement/policies";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { skipWithoutGate, test } from "./fixtures";
import { addressesIn, expectWorking, leftBehind, outlived, repair, sliceWork } from "./repairing";

function share(site, name, spec = {}) {
  const [provider, consumer] = site.fleet.reachable;
  const lists = { providerClusters: targets([provider]), consumerClusters: targets([consumer]) };
  return site.hub.put(multiClusterService(site.id(name), { ...lists, ...spec }, false));
}

async function working(site, name) {
  await site.deploy(name, site.fleet.reachable.slice(0, 1));
  await share(site, name);
  await expectWorking(site, name);
}

const culpritOf = async (site, name) => (await site.report(name)).findings?.[0]?.objects[0]?.kind;

test.beforeAll(({ site }) => skipWithoutGate(site));

test("a misspelled cluster is corrected", async ({ page, site }) => {
  const [provider, consumer] = site.fleet.reachable;
  await site.deploy("typo", [provider]);
  await share(site, "typo", { consumerClusters: targets([`${consumer.slice(0, 1)}-${consumer.slice(1)}`]) });
  await repair(page, site, "typo", `Change it to ${consumer}`);
  await expectWorking(site, "typo");
});

test("it is renamed to its Service", async ({ page, site }) => {
  await site.deploy("my-nginx-svc", site.fleet.reachable.slice(0, 1));
  await share(site, "my-nginx-cross-svc");
  await repair(page, site, "my-nginx-cross-svc", "Rename it to my-nginx-svc");
  await expectWorking(site, "my-nginx-svc");
  await expect.poll(() => site.hub.get("MultiClusterService", site.namespace, "my-nginx-cross-svc")).toBeUndefined();
});

test("the old fields are converted", async ({ page, site }) => {
  const [provider, consumer] = site.fleet.reachable;
  await site.deploy("old", [provider]);
  await share(site, "old", {
    providerClusters: undefined,
    consumerClusters: undefined,
    serviceProvisionClusters: [provider],
    serviceConsumptionClusters: [consumer],
  });
  await repair(page, site, "old", "Convert the old fields");
  await expectWorking(site, "old");
});

test("a binding that kept its suspension when it was taken over is resumed", async ({ page, site }) => {
  const [provider, consumer] = site.fleet.reachable;
  await site.deploy("held", [provider]);
  const suspension = { dispatchingOnClusters: { clusterNames: [consumer] } };
  await site.place("Service", "held", [provider, consumer], { suspension });
  await expect.poll(() => addressesIn(site, provider, "held")).toHaveLength(2);
  await share(site, "held");
  const binding = () => site.hub.get("ResourceBinding", site.namespace, "held-service");
  await expect.poll(async () => isBoundByMcs(await binding())).toBe(true);
  // Karmada v1.12 clears the suspension at the take-over, and then there is nothing to repair.
  if ((await binding()).spec.suspension) {
    await expect.poll(() => culpritOf(site, "held")).toBe("ResourceBinding");
    expect(await addressesIn(site, consumer, "held")).toEqual([]);
    await repair(page, site, "held", "Resume dispatch");
  }
  await expectWorking(site, "held");
});

test("a workload that its policy suspends is resumed", async ({ page, site }) => {
  await site.deploy("paused", site.fleet.reachable.slice(0, 1), { suspension: { dispatching: true } });
  await share(site, "paused");
  await repair(page, site, "paused", "Resume dispatch");
  await expectWorking(site, "paused");
});

test("a binding that has outlived the policy that suspended it is resumed", async ({ page, site }) => {
  await site.deploy("forgotten", site.fleet.reachable.slice(0, 1), { suspension: { dispatching: true } });
  await share(site, "forgotten");
  await expect.poll(() => culpritOf(site, "forgotten")).toBe("PropagationPolicy");
  await site.hub.delete("PropagationPolicy", site.namespace, "forgotten-deployment");
  await expect.poll(() => culpritOf(site, "forgotten")).toBe("ResourceBinding");
  await repair(page, site, "forgotten", "Resume dispatch");
  await expectWorking(site, "forgotten");
});

test("a collected Work whose source is gone is deleted", async ({ page, site }) => {
  const [provider, consumer] = site.fleet.reachable;
  await working(site, "outlived");
  await site.hub.put(outlived(await sliceWork(site, provider, LABEL.mcsName, "outlived")));
  await expect.poll(() => addressesIn(site, consumer, "outlived")).toContain("192.0.2.1");
  await repair(page, site, "outlived", "Delete its Works");
  await expectWorking(site, "outlived");
});

test("a copy in a cluster that is no consumer is removed with its Work", async ({ page, site }) => {
  const [provider, consumer] = site.fleet.reachable;
  await working(site, "orphan");
  const dispatched = await sliceWork(site, consumer, LABEL.mcsName, "orphan");
  const stray = leftBehind(dispatched, {
    name: `${dispatched.metadata.name}-stray`,
    namespace: `karmada-es-${provider}`,
  });
  await site.hub.put(stray);
  await expect.poll(() => addressesIn(site, provider, "orphan")).toHaveLength(4);
  await repair(page, site, "orphan", "Remove the orphans");
  await expect.poll(() => addressesIn(site, provider, "orphan")).toHaveLength(2);
  await expect.poll(() => site.hub.get("Work", stray.metadata.namespace, stray.metadata.name)).toBeUndefined();
  await expectWorking(site, "orphan");
});
