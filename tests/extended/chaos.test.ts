import fc from "fast-check";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { isFairleadCopy, readyEndpoints } from "@/core/objects/slices";
import { CONTROL_PLANE } from "@/lab/lab";
import { podPrefix } from "@/lab/shapes/cluster";
import { karmadaCopy, targets } from "@/lab/shapes/karmada";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { Store } from "@/server/fleet/store";
import { listAndWatch } from "@/server/kube/watch";
import { pause, until } from "@/server/timing";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const CHANGES = Number(process.env.CHAOS_CHANGES ?? 1000);
const NAMESPACE = "chaos";
const PROVIDERS = [EU, US];
/** Fairlead cannot reach the last one, and delivers to it through Works. */
const CONSUMERS = [EU, US, AP];

const lab = useLab();
const draws = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 20 * CHANGES });
const pick = (items) => items[draws.pop() % items.length];

async function retrying(action) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt > 600) throw error;
      await pause(100);
    }
  }
}

/**
 * Records each live address that is withdrawn from a consumer. No address is used twice, so one that is live now has
 * been live since it appeared.
 */
function observeWithdrawals(consumer, services, live, withdrawn) {
  const store = new Store();
  const held = new Map();
  const compare = () => {
    for (const { app } of services) {
      const now = new Set(
        readyEndpoints(
          store.read(consumer, "EndpointSlice", `${NAMESPACE}/${app.id.name}`).items.filter(isFairleadCopy),
        ).map(({ address }) => address),
      );
      for (const address of held.get(app) ?? [])
        if (!now.has(address) && live.has(address)) withdrawn.push(`${address} of ${app.id.name} in ${consumer}`);
      held.set(app, now);
    }
  };
  const control = new AbortController();
  onTestFinished(() => control.abort());
  const sink = {
    replace: (objects, version) => compare(store.replace(consumer, "EndpointSlice", "/", objects, version)),
    upsert: (object) => compare(store.observe(consumer, object, true)),
    remove: (object) => compare(store.observe(consumer, object, false)),
    fail() {},
  };
  void listAndWatch({
    connect: async () => lab.api(consumer).client,
    kind: "EndpointSlice",
    query: { namespace: NAMESPACE },
    sink,
    signal: control.signal,
  });
  return () => [...held.values()].flatMap((addresses) => [...addresses]).length;
}

/** Creates slices that look like Fairlead's and are not, which it must leave alone. */
async function plantForeign({ id }) {
  const dead = handWrittenSlice(id, "dead", ["10.99.0.1"]);
  dead.endpoints[0].conditions.ready = false;
  const lookalike = karmadaCopy("mcs", id, EU, { ...dead, metadata: { name: "lookalike" } });
  Object.assign(lookalike.metadata, {
    labels: { ...lookalike.metadata.labels, "app.kubernetes.io/managed-by": "fairlead" },
    annotations: { "fairlead.dev/owner": "another", "fairlead.dev/service": id.name, "fairlead.dev/provider": EU },
  });
  const objects = CONSUMERS.flatMap((cluster) => [
    [cluster, karmadaCopy("mcs", id, US, dead)],
    [cluster, lookalike],
  ]);
  for (const [cluster, object] of objects) await lab.api(cluster).put(object);
  return objects.map(([cluster, { kind, metadata }]) => [cluster, kind, metadata.name]);
}

test(`${CHANGES} changes, while apiservers and engines die and watches are cut`, async () => {
  const services = [];
  for (let index = 0; index < 10; index++) {
    const app = await lab.deploy({
      namespace: NAMESPACE,
      name: `service-${index}`,
      serviceIn: PROVIDERS,
      spec: { selector: undefined },
    });
    await lab.annotate(await app.share({ providers: PROVIDERS, consumers: CONSUMERS, gate: false }));
    // A steady service changes only its endpoints, so there is never a reason to withdraw a live one.
    services.push({
      app,
      steady: index < 7,
      consumers: CONSUMERS,
      optedIn: true,
      slices: { [EU]: { a: [], b: [], c: [] }, [US]: { a: [], b: [], c: [] } },
    });
  }
  const foreign = [
    ...(await plantForeign(services[0].app)),
    ...(await plantForeign(services[9].app)),
    ...services.flatMap(({ app }) => PROVIDERS.map((cluster) => [cluster, "Service", app.id.name])),
  ];
  const readForeign = () =>
    Promise.all(foreign.map(([cluster, kind, name]) => lab.api(cluster).get(kind, NAMESPACE, name)));
  const foreignBefore = await readForeign();

  const [live, withdrawn] = [new Set(), []];
  // Works are applied in no order, so an endpoint that moves between slices is safe only on a direct route.
  const observed = PROVIDERS.map((consumer) =>
    observeWithdrawals(
      consumer,
      services.filter(({ steady }) => steady),
      live,
      withdrawn,
    ),
  );
  let serial = 0;
  const write = ({ app, slices }, provider, slice) =>
    retrying(() =>
      slices[provider][slice].length > 0
        ? lab.api(provider).put(handWrittenSlice(app.id, `${app.id.name}-${slice}`, slices[provider][slice]))
        : lab.api(provider).delete("EndpointSlice", NAMESPACE, `${app.id.name}-${slice}`),
    );

  const add = (service, provider, slice) => {
    const address = `${podPrefix(PROVIDERS.indexOf(provider))}.${++serial >> 7}.${(serial & 127) + 1}`;
    live.add(address);
    service.slices[provider][slice].push(address);
    return write(service, provider, slice);
  };
  const retire = (service, provider, slice) => {
    live.delete(service.slices[provider][slice].shift());
    return write(service, provider, slice);
  };
  const move = async (service, provider, slice) => {
    const other = pick(["a", "b", "c"].filter((each) => each !== slice));
    service.slices[provider][other].push(...service.slices[provider][slice].splice(0, 2));
    await write(service, provider, other);
    await write(service, provider, slice);
  };
  const relist = (service) => {
    service.consumers = pick([CONSUMERS, [EU], [US, AP], [AP]]);
    return retrying(() =>
      lab.hub.patch("MultiClusterService", NAMESPACE, service.app.id.name, {
        spec: { consumerClusters: targets(service.consumers) },
      }),
    );
  };
  const toggle = (service) => {
    service.optedIn = pick([true, true, false]);
    return retrying(() => lab.annotate(service.app, service.optedIn ? "true" : null));
  };
  const vandalise = ({ app }, cluster) =>
    retrying(async () => {
      const copy = (await app.slices(cluster)).find(({ metadata }) => "fairlead.dev/source" in metadata.annotations);
      if (copy)
        await (serial % 2
          ? lab.api(cluster).delete("EndpointSlice", NAMESPACE, copy.metadata.name)
          : lab.api(cluster).patch("EndpointSlice", NAMESPACE, copy.metadata.name, { endpoints: [] }));
    });

  const everStarted = [];
  onTestFailed(() =>
    console.error(everStarted.map((engine, index) => `Engine ${index}:\n${engine.output()}`).join("\n")),
  );
  const startEngine = () => everStarted[everStarted.push(lab.engine()) - 1];
  const engines = [startEngine(), startEngine()];
  const holding = () =>
    engines.findIndex((engine) => engine.output().lastIndexOf("Holding") > engine.output().lastIndexOf("Gave up"));
  const replaceEngine = (signal) => async () => {
    // Disasters can follow each other closely, and this one is meant for the engine that writes.
    await until(() => holding() >= 0, 60_000);
    const index = Math.max(0, holding());
    await engines[index].stop(signal);
    engines[index] = startEngine();
  };
  const restart = (cluster) => async () => {
    await lab.stopApiserver(cluster);
    await lab.startApiserver(cluster);
  };
  const disasters = [
    restart(EU),
    replaceEngine("SIGTERM"),
    restart(CONTROL_PLANE),
    replaceEngine("SIGTERM"),
    restart(US),
    replaceEngine("SIGKILL"),
    restart(AP),
  ];

  // Even a short run has every disaster once.
  const gap = Math.min(65, Math.floor(CHANGES / disasters.length));
  let disaster = Promise.resolve();
  for (let change = 1; change <= CHANGES; change++) {
    if (change % 23 === 0) lab.proxy.cutConnections();
    if (change % gap === 0) disaster = disaster.then(disasters[(change / gap) % disasters.length]);
    const service = pick(services);
    await pick([add, add, add, retire, retire, move, ...(service.steady ? [] : [relist, toggle, vandalise])])(
      service,
      pick(PROVIDERS),
      pick(["a", "b", "c"]),
    );
    await pause(pick([0, 0, 50, 300]));
  }
  await disaster;

  const expected = services.flatMap(({ app, consumers, optedIn, slices }) =>
    CONSUMERS.map((cluster) => {
      const sources = PROVIDERS.filter((provider) => provider === cluster || (optedIn && consumers.includes(cluster)));
      return [app.id.name, cluster, sources.flatMap((provider) => Object.values(slices[provider]).flat()).sort()];
    }),
  );
  const actual = () =>
    Promise.all(
      services.flatMap(({ app }) =>
        CONSUMERS.map(async (cluster) => [app.id.name, cluster, await addressesIn(app, cluster)]),
      ),
    );
  await expect.poll(actual, { timeout: 120_000, interval: 1000 }).toEqual(expected);
  expect(withdrawn).toEqual([]);
  expect(await readForeign()).toEqual(foreignBefore);

  // These show that the run was a real test: the observers saw copies, the Lease changed hands, and the last engines live.
  for (const count of observed) expect(count()).toBeGreaterThan(20);
  await expect
    .poll(() => everStarted.filter((engine) => engine.output().includes("Holding")).length)
    .toBeGreaterThan(3);
  expect(engines.map((engine) => engine.isRunning())).toEqual([true, true]);
});
