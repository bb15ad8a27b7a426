import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { CONTROL_PLANE } from "@/lab/lab";
import { boundWork } from "@/lab/shapes/karmada";
import { AP, addressesIn, EU, oursIn, pathOf, US, useLab } from "../support/lab";

const lab = useLab();

async function grant(api, file) {
  for (const document of parseAllDocuments(
    readFileSync(`deploy/${file}`, "utf8").replaceAll("name: fairlead }", "name: guest }"),
  ))
    await api.put(document.toJS());
}

test("the roles in deploy/ are enough for all that the engine does", async () => {
  await Promise.all([
    grant(lab.hub, "engine-control-plane.yaml"),
    ...[EU, US].map((member) => grant(lab.api(member), "engine-member.yaml")),
  ]);
  const app = await (await lab.deploy({ pods: { [EU]: 1 }, serviceIn: [] })).share({
    providers: [EU],
    consumers: [US, AP],
    gate: false,
  });
  const serviceIn = (cluster) => lab.api(cluster).get("Service", app.id.namespace, app.id.name);
  await lab.annotate(app);
  const engine = lab.engine("--context", `guest@${CONTROL_PLANE}`, "--member", `${EU}=guest@${EU}`);

  for (const pods of [1, 2]) {
    await app.scale(EU, pods);
    for (const consumer of [US, AP]) await expect.poll(() => addressesIn(app, consumer)).toHaveLength(pods);
  }
  await lab.hub.put(boundWork(EU, app.service()));
  await expect.poll(async () => (await serviceIn(EU)).metadata.labels).toHaveProperty(["karmada.io/managed"]);
  expect((await lab.run("sync", pathOf(app), "--stop", "--remove-services")).code).toBe(0);
  await expect
    .poll(() => Promise.all([US, AP].flatMap((consumer) => [oursIn(app, consumer), serviceIn(consumer)])))
    .toEqual([[], undefined, [], undefined]);
  expect(engine.output()).not.toContain("Forbidden");
});
