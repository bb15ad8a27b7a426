import { expect } from "@playwright/test";
import { readyEndpoints } from "@/core/objects/slices";
import { applyBatch, previewBatch } from "../pages";
import { skipWithoutGate, test } from "./fixtures";

const NAMES = Array.from({ length: 30 }, (_, index) => `many-${index}`);

test.beforeAll(({ site }) => skipWithoutGate(site));

test("one action adds a consumer to thirty services, and each gets its endpoints there", async ({ page, site }) => {
  const { fleet, hub, server, namespace } = site;
  const [provider, added] = [fleet.reachable[0], fleet.reachable.at(-1)];
  await Promise.all(NAMES.map((name) => site.deploy(name, [provider])));
  for (const name of NAMES)
    await hub.put({
      kind: "MultiClusterService",
      metadata: site.id(name),
      spec: { types: ["CrossCluster"], providerClusters: [{ name: provider }], consumerClusters: [{ name: provider }] },
    });
  const healthy = async () =>
    (await (await server.get(`/services?namespace=${namespace}&q=many`)).json()).healths.healthy;
  await expect.poll(healthy).toBe(NAMES.length);

  await page.goto(`${server.link}&namespace=${namespace}&q=many`);
  await page.getByLabel("Select all on this page").check();
  await previewBatch(page, "Add a cluster…", "Add a consumer", added);
  await applyBatch(page, NAMES.length);
  const addressesIn = async (cluster) =>
    readyEndpoints(
      (await (await fleet.member(cluster)).list("EndpointSlice", { namespace })).filter(({ metadata }) =>
        metadata.name.includes("many-"),
      ),
    )
      .map(({ address }) => address)
      .sort();
  expect(await addressesIn(provider)).toHaveLength(2 * NAMES.length);
  await expect.poll(() => addressesIn(added)).toEqual(await addressesIn(provider));
  await expect.poll(healthy).toBe(NAMES.length);
});
