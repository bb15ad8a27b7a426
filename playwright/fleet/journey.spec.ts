// The main journeys on a real Karmada. They hold whether its feature gates are on or off.

import { expect, test } from "@playwright/test";
import { conditionOf } from "@/core/objects/meta";
import { isFairleadWork } from "@/core/objects/ours";
import { isPodReady } from "@/core/objects/pods";
import { isFairleadCopy, isSource, readyEndpoints } from "@/core/objects/slices";
import { runFairlead, serveFairlead } from "@/lab/fairlead";
import { Supervisor } from "@/lab/processes/supervisor";
import { connectToRealFleet } from "@/lab/real-fleet";
import { service } from "@/lab/shapes/kubernetes";
import { consumer, createByForm, runSync, verdict } from "../pages";

const id = { namespace: `fairlead-test-${Math.random().toString(36).slice(2, 8)}`, name: "web" };
const { namespace, name } = id;
let fleet = null;
let processes = null;
let server = null;
let flags = [];

test.beforeAll(async () => {
  fleet = await connectToRealFleet();
  processes = new Supervisor();
  await fleet.hub.put({ kind: "Namespace", metadata: { name: namespace } });
  // With its own Lease and namespace, this engine cannot disturb any other that the fleet runs.
  flags = [...fleet.flags, "--lease-namespace", namespace];
  server = await serveFairlead(processes, [...flags, "--sync-namespaces", namespace, "--grace", "10s"]);
});

async function deploy(metadata, clusterNames) {
  const labels = { app: metadata.name };
  const containers = [{ name, image: process.env.FLEET_IMAGE ?? "nginx:alpine" }];
  const resourceSelectors = [{ apiVersion: "apps/v1", kind: "Deployment", name: metadata.name }];
  await fleet.hub.put({
    kind: "Deployment",
    metadata,
    spec: { replicas: 2, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  });
  await fleet.hub.put(service(metadata));
  await fleet.hub.put({
    kind: "PropagationPolicy",
    metadata,
    spec: { resourceSelectors, placement: { clusterAffinity: { clusterNames } } },
  });
  for (const cluster of clusterNames) {
    const ready = async () =>
      (await (await fleet.member(cluster)).list("Pod", { namespace, labelSelector: `app=${metadata.name}` })).filter(
        isPodReady,
      );
    await expect.poll(ready).toHaveLength(2);
  }
}

const ourWorks = async () =>
  (await fleet.hub.list("Work", { labelSelector: "app.kubernetes.io/managed-by=fairlead" })).filter(
    (work) => isFairleadWork(work) && work.spec.workload.manifests[0]?.metadata.namespace === namespace,
  );

test.afterAll(async () => {
  test.setTimeout(180_000);
  await processes?.close();
  if (!fleet) return;
  // Karmada never garbage-collects Fairlead's Works, so even a failed run must delete them.
  for (const { metadata } of await ourWorks()) await fleet.hub.delete("Work", metadata.namespace, metadata.name);
  await fleet.hub.delete("Namespace", undefined, namespace);
  await expect.poll(() => fleet.hub.get("Namespace", undefined, namespace)).toBeUndefined();
});

test("create, diagnose, sync, follow, stop and delete", async ({ page }, info) => {
  const members = fleet.reachable.slice(0, 3);
  const consumers = [...members, ...fleet.unreachable.slice(0, 1)];
  expect(members.length, "two members must be reachable").toBeGreaterThan(1);
  const slicesIn = async (cluster) => (await fleet.member(cluster)).list("EndpointSlice", { namespace });
  const ourCopies = async () => (await Promise.all(members.map(slicesIn))).flat().filter(isFairleadCopy);
  const scale = (replicas) => fleet.hub.patch("Deployment", namespace, name, { spec: { replicas } });

  await deploy(id, members);
  const report = async () => (await server.get(`/services/${namespace}/${name}`)).json();
  const faults = async () => (await report()).codes.filter((code) => code !== "cluster-unreadable");
  const expectEverywhere = async (perMember) => {
    const total = perMember * members.length;
    for (const cluster of members) {
      await expect(consumer(page, cluster)).toContainText(`${total} of ${total}`);
      await expect
        .poll(async () => new Set(readyEndpoints(await slicesIn(cluster)).map(({ address }) => address)).size)
        .toBe(total);
    }
    await expect.poll(faults).toEqual([]);
  };

  await createByForm(page, server, id, { providers: members, consumers });
  await expect
    .poll(async () => (await report()).providers.every(({ ready }) => ready === 2) && !(await report()).converging)
    .toBe(true);
  const causes = await faults();
  console.log(`Karmada by itself: ${causes.join(", ") || "delivers everything"}`);

  await test.step("Sync closes whatever gap there is, and only that", async () => {
    if (causes.length > 0) await expect(verdict(page)).toContainText("feature gate");
    expect((await runSync(page)).filter((line) => line.startsWith("Failed"))).toEqual([]);
    await expectEverywhere(2);
    await scale(3);
    await expectEverywhere(3);
    expect((await ourCopies()).length > 0).toBe(causes.length > 0);
    await expect
      .poll(async () => (await ourWorks()).filter((work) => conditionOf(work, "Applied")?.status !== "True"))
      .toEqual([]);
    expect((await ourWorks()).length > 0).toBe(causes.length > 0 && consumers.length > members.length);
  });

  await test.step("a deleted copy is restored, and Karmada gets back what it can carry", async () => {
    const before = (await ourCopies()).length;
    const [copy] = (await slicesIn(members[0])).filter((slice) => !isSource(slice));
    await (await fleet.member(members[0])).delete("EndpointSlice", namespace, copy.metadata.name);
    await expectEverywhere(3);
    await scale(1);
    await expectEverywhere(1);
    await expect.poll(ourCopies).toHaveLength(before);
  });

  await test.step("a snapshot gives the same diagnosis", async () => {
    const out = info.outputPath("web.tar.gz");
    const diagnose = async (...args) =>
      JSON.parse(
        (await runFairlead(["diagnose", `${namespace}/${name}`, "-o", "json", ...args])).stdout,
        (key, value) => (key === "command" ? undefined : value),
      ).services;
    expect((await runFairlead(["snapshot", `${namespace}/${name}`, ...flags, "--out", out])).code).toBe(0);
    expect(await diagnose("--snapshot", out)).toEqual(await diagnose(...flags, "--grace", "0"));
  });

  await test.step("stopping removes our copies, and deleting the Service the rest", async () => {
    await runSync(page, "Stop syncing…", "Stop syncing");
    await expect.poll(ourCopies).toEqual([]);
    await fleet.hub.delete("MultiClusterService", namespace, name);
    await fleet.hub.delete("Service", namespace, name);
    for (const cluster of members)
      await expect.poll(async () => (await fleet.member(cluster)).get("Service", namespace, name)).toBeUndefined();
    await expect.poll(ourWorks).toEqual([]);
  });
});
