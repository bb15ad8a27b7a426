import fc from "fast-check";
import { expect, onTestFailed, test } from "vitest";
import { CONTROL_PLANE } from "@/lab/lab";
import { podPrefix } from "@/lab/shapes/cluster";
import { targets } from "@/lab/shapes/karmada";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { pause, until } from "@/server/timing";
import { CONSUMERS, meddle, NAMESPACE, observeWithdrawals, PROVIDERS, plantForeign, retrying } from "../support/chaos";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const CHANGES = Number(process.env.CHAOS_CHANGES ?? 1000);
/** For each of the two spells in which the engine can only update. */
const CHANGES_IN_SPELL = 80;
/** Each new engine may repeat an altered write once, and so may one whose write met a conflict or got no answer. */
const MAX_REPEATS = 20;
const PATIENCE = { timeout: 120_000, interval: 1000 };

const lab = useLab();
const drawing = (seed) => {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20 * (CHANGES + 2 * CHANGES_IN_SPELL) });
  let drawn = 0;
  return () => draws[drawn++ % draws.length];
};
const draw = drawing(SEED);
const pick = (items) => items[draw() % items.length];

test(`${CHANGES} changes, while writes are refused and altered, apiservers and engines die and watches are cut`, async () => {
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
    ...(await plantForeign(lab, services[0].app)),
    ...(await plantForeign(lab, services[9].app)),
    ...services.flatMap(({ app }) => PROVIDERS.map((cluster) => [cluster, "Service", app.id.name])),
  ];
  const readForeign = () =>
    Promise.all(foreign.map(([cluster, kind, name]) => lab.api(cluster).get(kind, NAMESPACE, name)));
  const foreignBefore = await readForeign();

  const steadyServices = services.filter(({ steady }) => steady);
  const [live, withdrawn] = [new Set(), []];
  // Works are applied in no order, so an endpoint that moves between slices is safe only on a direct route.
  const observed = PROVIDERS.map((consumer) => observeWithdrawals(lab, consumer, steadyServices, live, withdrawn));
  // The webhooks draw in an order of their own, which must not change the changes.
  const meddling = await meddle(lab, drawing(SEED + 1));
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
  const startEngine = (...flags) => everStarted[everStarted.push(lab.engine(...flags)) - 1];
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

  const changeOneOf = async (candidates) => {
    const service = pick(candidates);
    const action = pick([add, add, add, retire, retire, move, ...(service.steady ? [] : [relist, toggle, vandalise])]);
    await action(service, pick(PROVIDERS), pick(["a", "b", "c"]));
    await pause(pick([0, 0, 50, 300]));
  };

  // Even a short run has every disaster once.
  const gap = Math.min(65, Math.floor(CHANGES / disasters.length));
  let disaster = Promise.resolve();
  for (let change = 1; change <= CHANGES; change++) {
    if (change % 23 === 0) lab.proxy.cutConnections();
    if (change % gap === 0) disaster = disaster.then(disasters[(change / gap) % disasters.length]);
    await changeOneOf(services);
  }
  await disaster;

  const deadIn = async (clusters) => {
    const held = await Promise.all(steadyServices.flatMap(({ app }) => clusters.map((each) => addressesIn(app, each))));
    return held.flat().filter((address) => !live.has(address));
  };
  /** Replaces a slice of each service with one of a new name, so that every consumer needs a create and a deletion. */
  const spell = async (newSlice, clusters) => {
    for (let change = 0; change < CHANGES_IN_SPELL; change++) await changeOneOf(steadyServices);
    for (const service of steadyServices) {
      const [provider, old] = [pick(PROVIDERS), pick(["a", "b", "c"])];
      const [kept, ...retired] = service.slices[provider][old].splice(0);
      for (const address of retired) live.delete(address);
      service.slices[provider][newSlice] = kept ? [kept] : [];
      await add(service, provider, newSlice);
      await write(service, provider, old);
    }
    await expect.poll(() => deadIn(clusters), { ...PATIENCE, message: `Dead after ${newSlice}` }).toEqual([]);
  };

  meddling.forbidden = ["CREATE", "DELETE"];
  await spell("refusals", CONSUMERS);
  meddling.forbidden = [];

  // Without the control plane, only an engine that reaches the members directly can go on.
  await Promise.all(engines.map((engine) => engine.stop()));
  const direct = ["--member", PROVIDERS.map((cluster) => `${cluster}=${cluster}`).join()];
  engines.splice(0, 2, startEngine(...direct), startEngine(...direct));

  const expected = () =>
    services.flatMap(({ app, consumers, optedIn, slices }) =>
      CONSUMERS.map((cluster) => {
        const sources = PROVIDERS.filter(
          (provider) => provider === cluster || (optedIn && consumers.includes(cluster)),
        );
        return [app.id.name, cluster, sources.flatMap((provider) => Object.values(slices[provider]).flat()).sort()];
      }),
    );
  const actual = () =>
    Promise.all(
      services.flatMap(({ app }) =>
        CONSUMERS.map(async (cluster) => [app.id.name, cluster, await addressesIn(app, cluster)]),
      ),
    );
  await expect.poll(actual, PATIENCE).toEqual(expected());
  await expect.poll(holding, PATIENCE).not.toBe(-1);

  await lab.stopApiserver(CONTROL_PLANE);
  try {
    await spell("outage", PROVIDERS);
  } finally {
    await lab.startApiserver(CONTROL_PLANE);
  }

  await expect.poll(actual, PATIENCE).toEqual(expected());
  expect(meddling.mostRepeats).toBeLessThanOrEqual(MAX_REPEATS);
  expect(withdrawn).toEqual([]);
  expect(await readForeign()).toEqual(foreignBefore);

  // These show that the run was a real test: the webhooks meddled, the observers saw copies, the Lease changed hands, and the last engines live.
  expect(Math.min(meddling.refused, meddling.altered)).toBeGreaterThan(20);
  for (const count of observed) expect(count()).toBeGreaterThan(20);
  await expect
    .poll(() => everStarted.filter((engine) => engine.output().includes("Holding")).length)
    .toBeGreaterThan(3);
  expect(engines.map((engine) => engine.isRunning())).toEqual([true, true]);
});
