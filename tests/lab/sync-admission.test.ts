import { describe, expect, test } from "vitest";
import { CONTROL_PLANE } from "@/lab/lab";
import { resourcePath } from "@/server/kube/paths";
import { AP, addressesIn, oursIn, pathOf, US, useLab } from "../support/lab";
import { hosts, useSyncedApps } from "../support/synced";
import { admit } from "../support/webhook";

const lab = useLab();
const optedIn = useSyncedApps(lab);

const refusing =
  (refused) =>
  ({ operation, kind }) =>
    operation === refused && kind === "EndpointSlice" ? { refusal: "Not here." } : undefined;

async function eventsAbout({ id }, subject) {
  const path = `${resourcePath("v1", "events", id.namespace)}?fieldSelector=source%3Dfairlead`;
  return (await lab.hub.client.request("GET", path)).items.filter(({ message }) => message.includes(subject));
}

/** Makes the engine follow some changes, which gives it every chance to repeat a write. */
async function churn(app, cluster, others = []) {
  for (let host = 100; host < 110; host++) {
    await app.setSlice("churn", hosts(host));
    await app.comesToHave(cluster, hosts(host, ...others));
  }
}

describe.each([
  ["directly", US],
  ["through Works", AP],
])("while a consumer that is written to %s refuses new slices", (_, consumer) => {
  test("its copies are updated and deleted, and keep a live endpoint until another has it", async () => {
    const app = await optedIn({ consumers: [consumer] });
    await app.setSlice("a", hosts(1, 2, 3));
    await app.setSlice("b", hosts(4, 5));
    await app.setSlice("c", hosts(6));
    app.startEngine();
    await app.comesToHave(consumer, hosts(1, 2, 3, 4, 5, 6));
    let decide = refusing("CREATE");
    await admit(lab, consumer, app.id.namespace, (write) => decide?.(write));

    await app.setSlice("new", hosts(1, 4, 7));
    await app.setSlice("a", hosts(3, 8));
    await app.setSlice("b", undefined);
    await app.setSlice("c", undefined);
    await app.comesToHave(consumer, hosts(1, 3, 4, 8));
    await expect.poll(() => oursIn(app, consumer)).toHaveLength(2);
    expect(await lab.run("sync", pathOf(app))).toMatchObject({ code: 1, stdout: expect.stringContaining("Not here") });

    decide = undefined;
    await app.setSlice("new", hosts(1, 4, 7, 9));
    await expect.poll(() => addressesIn(app, consumer)).toEqual(hosts(1, 3, 4, 7, 8, 9));
    await expect.poll(() => oursIn(app, consumer)).toHaveLength(2);
    await expect.poll(app.failures).toEqual([]);
  });
});

test("a one-off sync deletes the stale copy that holds the only place, and then creates the new one", async () => {
  const app = await optedIn();
  await app.setSlice("old", hosts(1));
  await lab.run("sync", pathOf(app));
  let full = true;
  await admit(lab, US, app.id.namespace, (write) => {
    full &&= write.operation !== "DELETE";
    return full ? refusing("CREATE")(write) : undefined;
  });
  await app.setSlice("old", undefined);
  await app.setSlice("new", hosts(2));
  expect([(await lab.run("sync", pathOf(app))).code, await addressesIn(app, US)]).toEqual([0, hosts(2)]);
});

test("a copy that may not be deleted is emptied", async () => {
  const app = await optedIn();
  await app.setSlice("a", hosts(1));
  app.startEngine();
  await app.comesToHave(US, hosts(1));
  await admit(lab, US, app.id.namespace, refusing("DELETE"));
  await app.setSlice("a", undefined);
  await app.comesToHave(US, []);
  await expect.poll(app.failures).toMatchObject([{ cluster: US, reason: expect.stringContaining("Not here") }]);
});

describe("a write that a webhook alters", () => {
  const isAbout =
    (kind) =>
    ({ object }) =>
      (object.spec?.workload?.manifests[0] ?? object).kind === kind;
  const adding = (kind, path, value) => (write) =>
    isAbout(kind)(write) && write.operation !== "DELETE" ? { patch: [{ op: "add", path, value }] } : undefined;
  const causesOf = async (app) =>
    (await lab.diagnose(app)).findings.filter(({ rootCause, severity }) => rootCause && severity !== "info");

  test.each([
    ["a Service", US, US, undefined, "/spec/selector/team"],
    ["a Service in a Work", AP, CONTROL_PLANE, `karmada-es-${AP}`, "/spec/workload/manifests/0/spec/selector/team"],
  ])("is made once for %s, and is a finding", async (_, consumer, hooked, namespace, path) => {
    const app = await optedIn({ consumers: [consumer], spec: {} });
    const writes = await admit(lab, hooked, namespace ?? app.id.namespace, adding("Service", path, "web"));
    app.startEngine();
    await churn(app, consumer);
    const specs = writes.filter(isAbout("Service")).filter(({ object }) => !object.status?.conditions?.length);
    expect([specs.length, (await eventsAbout(app, "d Service cart")).length]).toEqual([1, 2]);
    await expect
      .poll(() => causesOf(app))
      .toContainEqual(
        expect.objectContaining({
          code: "sync-altered",
          cluster: consumer,
          quote: expect.stringContaining("team=web"),
        }),
      );
    expect((await lab.diagnose(app)).health).toBe("degraded");
    expect((await lab.run("sync", pathOf(app))).code).toBe(1);
  });

  test("does not have a Service deleted and created again and again", async () => {
    const app = await optedIn();
    const writes = await admit(lab, US, app.id.namespace, adding("Service", "/spec/clusterIP", "None"));
    app.startEngine();
    await churn(app, US);
    expect(writes.filter(isAbout("Service"))).toHaveLength(1);
    expect((await lab.diagnose(app)).findings.map(({ code }) => code)).toContain("headless-mismatch");
  });

  test("is made once for each change of a copy's source, and is the cause of the gap", async () => {
    const app = await optedIn();
    const writes = await admit(lab, US, app.id.namespace, ({ object }) =>
      object.endpoints?.length > 1 ? { patch: [{ op: "remove", path: "/endpoints/0" }] } : undefined,
    );
    await app.setSlice("a", hosts(1, 2));
    app.startEngine();
    await churn(app, US, [2]);
    await app.setSlice("a", hosts(1, 3));
    await churn(app, US, [3]);
    expect(writes.filter(({ object }) => object.endpoints?.length > 1)).toHaveLength(2);
    await expect.poll(() => causesOf(app)).toMatchObject([{ code: "sync-altered", severity: "error", cluster: US }]);
  });

  test("is no finding where the change does not matter", async () => {
    const app = await optedIn();
    const writes = await admit(lab, US, app.id.namespace, ({ object }) => ({
      patch: [
        { op: "add", path: "/metadata/labels/team", value: "web" },
        ...(object.endpoints ? [{ op: "add", path: "/endpoints", value: object.endpoints.toReversed() }] : []),
      ],
    }));
    await app.setSlice("a", hosts(1, 2));
    app.startEngine();
    await churn(app, US, [1, 2]);
    expect(writes.filter(({ object }) => object.endpoints?.length !== 1)).toHaveLength(2);
    expect([await app.failures(), (await lab.diagnose(app)).health]).toEqual([[], "healthy"]);
  });
});

test("a controller that keeps undoing a write is a finding, and causes only a few Events", async () => {
  const app = await optedIn({ spec: {} });
  app.startEngine();
  const { namespace, name } = app.id;
  await expect
    .poll(async () => {
      await lab.api(US).patch("Service", namespace, name, { spec: { selector: { team: "web" } } });
      return app.failures();
    })
    .toMatchObject([{ cluster: US, cause: "contested" }]);
  await expect
    .poll(async () => (await lab.api(US).get("Service", namespace, name)).spec.selector)
    .toEqual({ app: name });
  expect((await eventsAbout(app, "Service cart in")).length).toBeLessThanOrEqual(5);
});
