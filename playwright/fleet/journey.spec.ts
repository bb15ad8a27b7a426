// The main journeys on a real Karmada. They hold whether its feature gates are on or off.

import { expect } from "@playwright/test";
import { conditionOf } from "@/core/objects/meta";
import { isFairleadCopy, isSource, readyEndpoints } from "@/core/objects/slices";
import { runFairlead } from "@/lab/fairlead";
import { consumer, createByForm, runSync, verdict } from "../pages";
import { test } from "./fixtures";

test("create, diagnose, sync, follow, stop and delete", async ({ page, site }, info) => {
  const { fleet, server, flags, ourWorks } = site;
  const id = site.id("web");
  const { namespace, name } = id;
  const members = fleet.reachable.slice(0, 3);
  const consumers = [...members, ...fleet.unreachable.slice(0, 1)];
  const slicesIn = async (cluster) =>
    (await fleet.member(cluster)).list("EndpointSlice", {
      namespace,
      labelSelector: `kubernetes.io/service-name=${name}`,
    });
  const ourCopies = async () => (await Promise.all(members.map(slicesIn))).flat().filter(isFairleadCopy);
  const scale = (replicas) => fleet.hub.patch("Deployment", namespace, name, { spec: { replicas } });

  await site.deploy(name, members);
  const report = () => site.report(name);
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
