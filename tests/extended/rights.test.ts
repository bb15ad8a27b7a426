import { expect, test } from "vitest";
import { CONTROL_PLANE } from "@/lab/lab";
import { boundWork } from "@/lab/shapes/karmada";
import { AP, addressesIn, countsOf, EU, oursIn, pathOf, reportFrom, US, useLab } from "../support/lab";

import { grantRoles } from "../support/roles";

const lab = useLab({ users: ["console"] });

test("the roles in deploy/ are enough for all that the engine does", async () => {
  await Promise.all([
    grantRoles(lab.hub, "engine-control-plane"),
    ...[EU, US].map((member) => grantRoles(lab.api(member), "engine-member")),
  ]);
  const app = await (await lab.deploy({ pods: { [EU]: 1 }, serviceIn: [] })).share({
    providers: [EU],
    consumers: [US, AP],
    gate: false,
  });
  const serviceIn = (cluster) => lab.api(cluster).get("Service", app.id.namespace, app.id.name);
  await lab.annotate(app);
  const engine = lab.engine("--grace", "1s", "--context", `guest@${CONTROL_PLANE}`, "--member", `${EU}=guest@${EU}`);

  for (const pods of [1, 2]) {
    await app.scale(EU, pods);
    for (const consumer of [US, AP]) await expect.poll(() => addressesIn(app, consumer)).toHaveLength(pods);
  }
  const [{ metadata: copy }] = await oursIn(app, US);
  const anotherOwner = { metadata: { annotations: { "fairlead.dev/owner": "another" } } };
  await lab.api(US).patch("EndpointSlice", copy.namespace, copy.name, anotherOwner);
  expect((await lab.run("sync", pathOf(app), "--adopt")).code).toBe(0);
  await lab.hub.put(boundWork(EU, app.service()));
  await expect.poll(async () => (await serviceIn(EU)).metadata.labels).toHaveProperty(["karmada.io/managed"]);
  expect((await lab.run("sync", pathOf(app), "--stop", "--remove-services")).code).toBe(0);
  await expect
    .poll(() => Promise.all([US, AP].flatMap((consumer) => [oursIn(app, consumer), serviceIn(consumer)])))
    .toEqual([[], undefined, [], undefined]);
  const imported = await (await lab.deploy({ pods: { [EU]: 1 } })).exportAndImport({
    providers: [EU],
    consumers: [US],
    dependencies: false,
  });
  await lab.run("sync", pathOf(imported));
  await expect.poll(() => lab.api(US).get("Service", imported.id.namespace, "derived-cart")).toBeDefined();
  expect(engine.output()).not.toContain("Forbidden");
});

test("the console's roles give the answers that an administrator gets, and let it write nothing", async () => {
  await Promise.all([
    grantRoles(lab.hub, "console-control-plane", "console"),
    ...[EU, US].map((member) => grantRoles(lab.api(member), "console-member", "console")),
  ]);
  const clusters = { providers: [EU], consumers: [US] };
  const apps = [
    await (await lab.deploy({ pods: { [EU]: 1 } })).share(clusters),
    await (await lab.deploy({ pods: { [EU]: 1 } })).share({ ...clusters, gate: false }),
    await (await lab.deploy({ pods: { [EU]: 0 } })).exportAndImport(clusters),
  ];
  const asConsole = ["--context", `console@${CONTROL_PLANE}`];
  const server = await lab.serve(...asConsole, "--no-engine", "--grace", "0");
  const essence = ({ health, findings, consumers }) => [
    countsOf({ health, consumers }),
    findings.map(({ summary }) => summary),
  ];
  for (const app of apps) {
    const whole = essence(await lab.diagnose(app));
    await expect.poll(async () => essence(await reportFrom(server, app))).toEqual(whole);
    for (const { key } of (await (await server.get(`/services/${pathOf(app)}/objects`)).json()).objects)
      expect((await server.get(`/services/${pathOf(app)}/object?${new URLSearchParams({ key })}`)).status, key).toBe(
        200,
      );
  }
  expect(server.output()).not.toContain("Forbidden");
  expect((await lab.run("sync", pathOf(apps[1]), ...asConsole)).stderr).toContain("cannot patch");
});
