import { describe, expect, onTestFinished, test } from "vitest";
import { ENGINE_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { CONTROL_PLANE } from "@/lab/lab";
import { AP, addressesIn, EU, oursIn, pathOf, US, useLab } from "../support/lab";
import { hosts, useSyncedApps } from "../support/synced";
import { admit } from "../support/webhook";

const lab = useLab();
const optedIn = useSyncedApps(lab);

const DIRECT = ["--member", `${EU}=${EU},${US}=${US}`];
const OWNER = "fairlead.dev/owner";

describe("while the control plane cannot be reached", () => {
  async function cutOff(cut) {
    const app = await optedIn();
    await app.setSlice("a", hosts(1, 2));
    await app.setSlice("b", hosts(3, 4));
    const engine = app.startEngine(...DIRECT);
    await app.comesToHave(US, hosts(1, 2, 3, 4));
    await expect.poll(() => lab.api(US).get("Service", app.id.namespace, app.id.name)).toBeDefined();
    await cut();
    await expect.poll(engine.output).toContain("only updates the copies that exist");
    return { app, engine };
  }

  const signal = (name) => () => lab.processes.signal(CONTROL_PLANE, name);

  test.each([
    ["stopped", () => lab.stopApiserver(CONTROL_PLANE), () => lab.startApiserver(CONTROL_PLANE)],
    ["hung", signal("SIGSTOP"), signal("SIGCONT")],
  ])("as it is %s, the last holder updates and empties copies, and does the rest later", async (_, cut, restore) => {
    const { app } = await cutOff(cut);
    try {
      const writes = await admit(lab, US, app.id.namespace);
      await app.setSlice("new", hosts(4, 6));
      await app.setSlice("a", hosts(2, 5));
      await app.setSlice("b", undefined);
      await app.comesToHave(US, hosts(2, 4, 5));
      await app.setSlice("new", hosts(6));
      await app.comesToHave(US, hosts(2, 5));
      expect(new Set(writes.map(({ operation }) => operation))).toEqual(new Set(["UPDATE"]));
    } finally {
      await restore();
    }
    await app.comesToHave(US, hosts(2, 5, 6));
    await expect.poll(() => oursIn(app, US)).toHaveLength(2);
  });

  test("the last holder stops once it reads a Lease that another holds", async () => {
    onTestFinished(() => lab.proxy.refuseRequests(undefined));
    const { app, engine } = await cutOff(() => lab.proxy.refuseRequests(({ path }) => path.endsWith(ENGINE_NAME)));
    const setLease = (spec) => lab.hub.patch("Lease", KARMADA_NAMESPACE, ENGINE_NAME, { spec });
    await setLease({ holderIdentity: "watch/another", leaseDurationSeconds: 3600 });
    onTestFinished(() => setLease({ holderIdentity: null }));
    await expect.poll(engine.output).toContain("no longer writes");

    // It would have written long before it asks for the Lease twice more.
    await app.setSlice("a", hosts(5));
    const requests = lab.proxy.record();
    await expect.poll(() => requests.filter(({ path }) => path.endsWith(ENGINE_NAME)).length).toBeGreaterThan(1);
    expect(await addressesIn(app, US)).toEqual(hosts(1, 2, 3, 4));
  });
});

describe("what was written for another control plane", () => {
  const inNamespace = ({ id }) => ({ namespace: id.namespace });

  /** Everything of ours for the service, each with the apiserver that holds it. */
  async function written(app) {
    const works = await lab.hub.list("Work", { namespace: `karmada-es-${AP}` });
    return [
      ...[...(await lab.api(US).list("Service", inNamespace(app))), ...(await app.slices(US))].map((each) => [
        US,
        each,
      ]),
      ...works
        .filter(({ spec }) => spec.workload.manifests[0].metadata.namespace === app.id.namespace)
        .map((each) => [CONTROL_PLANE, each]),
    ].filter(([, { metadata }]) => OWNER in metadata.annotations);
  }

  async function restoredElsewhere() {
    const app = await optedIn({ consumers: [US, AP] });
    await app.setSlice("a", hosts(1));
    await app.setSlice("b", hosts(2));
    await lab.run("sync", pathOf(app));
    await app.comesToHave(AP, hosts(1, 2));
    for (const [cluster, { kind, metadata }] of await written(app))
      await lab
        .api(cluster)
        .patch(kind, metadata.namespace, metadata.name, { metadata: { annotations: { [OWNER]: "old-uid" } } });
    await app.setSlice("a", hosts(3));
    await app.setSlice("b", undefined);
    return app;
  }

  test("is named, fails the sync, and changes only once it is adopted", async () => {
    const app = await restoredElsewhere();
    const revisions = async () =>
      (await written(app)).map(([, { metadata }]) => [metadata.uid, metadata.annotations[OWNER]]);
    const before = await revisions();
    app.startEngine();
    expect(await lab.run("sync", pathOf(app))).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/failed {2}us-east.*another control plane \(old-uid\).*--adopt/),
    });
    const causes = async () =>
      (await lab.diagnose(app)).findings
        .filter(({ rootCause, severity }) => rootCause && severity === "error")
        .map(({ code, cluster }) => `${code} ${cluster}`);
    await expect.poll(causes).toContain(`sync-owner-differs ${US}`);
    expect((await causes()).filter((cause) => !cause.startsWith("sync-owner-differs"))).toEqual([]);
    const { stdout } = await lab.run("sync", pathOf(app), "--adopt", "--dry-run");
    expect(stdout).toMatch(/adopt Service cart.*adopt EndpointSlice.*delete EndpointSlice/s);
    expect([await revisions(), await addressesIn(app, US)]).toEqual([before, hosts(1, 2)]);

    expect((await lab.run("sync", pathOf(app), "--adopt")).code).toBe(0);
    for (const consumer of [US, AP]) await app.comesToHave(consumer, hosts(3));
    const { uid: owner } = (await lab.hub.get("Namespace", undefined, "kube-system")).metadata;
    await expect.poll(revisions).toHaveLength(4);
    expect(before.map(([uid]) => [uid, owner])).toEqual(expect.arrayContaining(await revisions()));
    await expect
      .poll(async () => (await lab.hub.get("MultiClusterService", app.id.namespace, app.id.name)).metadata.annotations)
      .toEqual({ "fairlead.dev/sync": "true" });
  });

  test("fails a stop too, and goes with --stop --adopt", async () => {
    const app = await restoredElsewhere();
    expect([(await lab.run("sync", pathOf(app), "--stop")).code, await addressesIn(app, US)]).toEqual([1, hosts(1, 2)]);
    expect([(await lab.run("sync", pathOf(app), "--stop", "--adopt")).code, await oursIn(app, US)]).toEqual([0, []]);
  });
});
