import { expect } from "@playwright/test";
import { readyEndpoints } from "@/core/objects/slices";
import { runFairlead } from "@/lab/fairlead";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { skipWithoutGate, test } from "./fixtures";

test.beforeAll(({ site }) => skipWithoutGate(site));

test("a provider is drained and restored, and keeps its cluster IP", async ({ site }) => {
  const { fleet, hub, namespace } = site;
  const [leaving, staying] = fleet.reachable;
  await site.deploy("drained", [leaving, staying]);
  const lists = { providerClusters: targets([leaving, staying]), consumerClusters: targets([staying]) };
  await hub.put(multiClusterService(site.id("drained"), lists, false));
  const podsIn = async (cluster) => (await site.readyPods(cluster, "drained")).map(({ status }) => status.podIP).sort();
  const query = { namespace, labelSelector: "kubernetes.io/service-name=drained" };
  const held = async () =>
    readyEndpoints(await (await fleet.member(staying)).list("EndpointSlice", query))
      .map(({ address }) => address)
      .sort();
  const kept = async () => [
    (await hub.get("MultiClusterService", namespace, "drained")).spec,
    (await (await fleet.member(leaving)).get("Service", namespace, "drained")).spec.clusterIP,
  ];
  const all = [...(await podsIn(leaving)), ...(await podsIn(staying))].sort();
  await expect.poll(held).toEqual(all);
  const before = await kept();
  // Without --namespace, this would drain the whole fleet's services.
  const run = (command) => runFairlead([command, leaving, "--yes", "--namespace", namespace, ...site.flags]);

  expect((await run("drain")).stdout).toMatch(/done +\S+\/drained /);
  expect(await held()).toEqual(await podsIn(staying));
  expect((await run("restore")).code).toBe(0);
  expect(await held()).toEqual(all);
  expect(await kept()).toEqual(before);
});
