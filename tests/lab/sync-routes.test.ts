import { describe, expect, onTestFinished, test } from "vitest";
import { targets } from "@/lab/shapes/karmada";
import { AP, addressesIn, EU, oursIn, pathOf, US, useLab } from "../support/lab";
import { hosts, useSyncedApps } from "../support/synced";

const lab = useLab();
const optedIn = useSyncedApps(lab);

const direct = (...clusters) => clusters.flatMap((cluster) => ["--member", `${cluster}=${cluster}`]);
const NEVER_MS = 100_000;

async function ourSliceWorks({ id }, cluster) {
  const works = await lab.hub.list("Work", { namespace: `karmada-es-${cluster}` });
  return works.filter(({ metadata, spec }) => {
    const [manifest] = spec.workload.manifests;
    const isOurs = "fairlead.dev/owner" in metadata.annotations;
    return isOurs && manifest.kind === "EndpointSlice" && manifest.metadata.namespace === id.namespace;
  });
}

function withholdAnswers(isWithheld) {
  lab.proxy.delayAnswers((request) => (isWithheld(request) ? NEVER_MS : 0));
  onTestFinished(() => lab.proxy.delayAnswers(undefined));
}

describe("--via-works", () => {
  test("is advised for a Pull member that cannot be reached, and delivers to it without a request", async () => {
    const app = await optedIn({ consumers: [AP] });
    await app.setSlice("a", hosts(1));
    const setEndpoint = (apiEndpoint) => lab.hub.patch("Cluster", undefined, AP, { spec: { apiEndpoint } });
    await setEndpoint("https://127.0.0.1:1");
    onTestFinished(() => setEndpoint(null));
    expect((await lab.run("sync", pathOf(app), "--dry-run")).stdout).toContain(`--via-works ${AP}`);
    const { findings } = await lab.diagnose(app);
    expect(findings.find(({ code }) => code === "cluster-unreadable").fix).toContain(`--via-works ${AP}`);

    const requests = lab.proxy.record();
    expect((await lab.run("sync", pathOf(app), "--via-works", AP)).code).toBe(0);
    await app.comesToHave(AP, hosts(1));
    expect(requests.filter(({ member }) => member === AP)).toEqual([]);
  });

  test.each([
    [["diagnose", "--via-works", "Not_A_Name"], "Give a member's name in lower case"],
    [["diagnose", "--via-works", "ap-suoth"], "--via-works names ap-suoth, but the control plane has no such Cluster"],
    [["sync", "shop/cart", "--via-works", `${AP},ap-suoth`], "--via-works names ap-suoth"],
    [["sync", "--watch", "--via-works", US, ...direct(US)], `${US} is given to both --member and --via-works`],
  ])("%j is refused", async (args, message) => {
    expect(await lab.run(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

describe("a copy in a Work, once Karmada has caught up", () => {
  async function covered() {
    const app = await optedIn({ consumers: [AP], gate: true });
    await app.setSlice("a", hosts(1));
    const engine = app.startEngine("--grace", "1s");
    await expect.poll(() => oursIn(app, AP)).toHaveLength(1);
    return { app, engine };
  }

  test("is removed although a search through all Works takes too long", async () => {
    const { app } = await covered();
    withholdAnswers(({ path }) => /v1alpha1\/works\?.*Selector/.test(path));
    await app.carry();
    await expect.poll(() => oursIn(app, AP)).toEqual([]);
    expect(await addressesIn(app, AP)).toEqual(hosts(1));
  });

  test("is removed although its Work has lost our label", async () => {
    const { app } = await covered();
    const [{ metadata }] = await ourSliceWorks(app, AP);
    await lab.hub.patch("Work", metadata.namespace, metadata.name, { metadata: { labels: null } });
    await app.carry();
    await expect.poll(() => oursIn(app, AP)).toEqual([]);
  });

  test("says which list fails, in the finding and in a dry run, and does not blame rights", async () => {
    const { app } = await covered();
    lab.proxy.refuseRequests(({ path }) => /\/namespaces\/[^/]+\/multiclusterservices\?/.test(path));
    onTestFinished(() => lab.proxy.refuseRequests(undefined));
    await app.carry();
    await expect.poll(app.failures).toMatchObject([{ reason: expect.stringMatching(/A removal waits.*503/) }]);
    const { stdout } = await lab.run("sync", pathOf(app), "--dry-run");
    expect(stdout).toMatch(/ap-south\n {2}failing A removal waits/);
    const { services } = JSON.parse((await lab.run("diagnose", "-o", "json")).stdout);
    const { findings } = services.find(({ namespace }) => namespace === app.id.namespace);
    expect(findings.find(({ code }) => code === "sync-failing").fix).toMatch(/^If a list failed/);

    lab.proxy.refuseRequests(undefined);
    await expect.poll(async () => [await oursIn(app, AP), await app.failures()]).toEqual([[], []]);
  });
});

describe("a route that changes between runs", () => {
  async function syncedWith(flags) {
    const app = await optedIn({ consumers: [AP] });
    await app.setSlice("a", hosts(1, 2));
    await lab.run("sync", pathOf(app), ...flags);
    await app.comesToHave(AP, hosts(1, 2));
    return app;
  }

  test("from Works to direct, the copy stays in place and its Work goes", async () => {
    const app = await syncedWith([]);
    const [before] = await oursIn(app, AP);
    app.startEngine(...direct(AP));
    await expect.poll(() => ourSliceWorks(app, AP)).toEqual([]);
    await app.setSlice("a", hosts(2, 3));
    await app.comesToHave(AP, hosts(2, 3));
    expect((await oursIn(app, AP)).map(({ metadata }) => metadata.uid)).toEqual([before.metadata.uid]);
  });

  async function blocked() {
    const app = await syncedWith(direct(AP));
    const engine = app.startEngine();
    await app.setSlice("a", hosts(2, 3));
    await app.comesToHave(AP, hosts(1, 2, 3));
    return { app, engine };
  }

  test("from direct to Works, live endpoints arrive, and the old copy is a failure until it is deleted", async () => {
    const { app } = await blocked();
    const failure = async () => (await lab.diagnose(app)).findings.find(({ code }) => code === "sync-failing");
    const { summary, fix } = await failure();
    expect([summary, (await lab.run("sync", pathOf(app))).code]).toEqual([expect.stringContaining("old copy"), 1]);

    const [, labelSelector] = /delete endpointslices -l '(.*)'/.exec(fix);
    const old = await lab.api(AP).list("EndpointSlice", { namespace: app.id.namespace, labelSelector });
    expect(old).toHaveLength(1);
    await lab.api(AP).delete("EndpointSlice", app.id.namespace, old[0].metadata.name);
    await app.setSlice("a", hosts(3, 4));
    await expect.poll(() => addressesIn(app, AP)).toEqual(hosts(3, 4));
    expect(await failure()).toBeUndefined();
  });

  test("from direct to Works and back, one copy is left and no Work", async () => {
    const { app, engine } = await blocked();
    await engine.stop();
    app.startEngine(...direct(AP));
    await expect
      .poll(async () => [await addressesIn(app, AP), await ourSliceWorks(app, AP)])
      .toEqual([hosts(2, 3), []]);
  });
});

test("a drained provider's copies go without a request to it, while it hangs, and come back", async () => {
  const app = await optedIn({ providers: [EU, US], consumers: [EU, US, AP] });
  const remaining = ["10.12.9.1"];
  await app.setSlice("a", hosts(1));
  await app.setSlice("a", remaining, US);
  app.startEngine();
  const allHave = (addresses) => Promise.all([US, AP].map((consumer) => app.comesToHave(consumer, addresses)));
  const provide = (providers) =>
    lab.hub.patch("MultiClusterService", app.id.namespace, app.id.name, {
      spec: { providerClusters: targets(providers) },
    });
  await allHave([...hosts(1), ...remaining]);

  lab.processes.signal(EU, "SIGSTOP");
  onTestFinished(() => lab.processes.signal(EU, "SIGCONT"));
  const requests = lab.proxy.record();
  await provide([US]);
  await allHave(remaining);
  expect(requests.filter(({ member, path }) => member === EU && path.includes("Selector"))).toEqual([]);

  lab.processes.signal(EU, "SIGCONT");
  await provide([EU, US]);
  await allHave([...hosts(1), ...remaining]);
});
