import fc from "fast-check";
import { HUB } from "@/core/fleet/reader";
import { podPrefix } from "@/lab/shapes/cluster";
import { isCopy, scene } from "./scene";

const CLUSTERS = ["a", "b", "c"];

export const fleets = fc.record({
  mechanism: fc.constantFrom("mcs", "import"),
  pods: fc.constantFrom({ a: 2 }, { a: 1, b: 2 }, { a: 2, b: 1, c: 1 }),
  consumers: fc.constantFrom(["c"], ["b", "c"], CLUSTERS),
});

/** A scene that remembers its Services, so that a change can put one back. */
export function stage(options) {
  const base = scene(options);
  const services = new Map(
    [HUB, ...CLUSTERS].map((cluster) => [cluster, structuredClone(base.find(cluster, "Service"))]),
  );
  return Object.assign(base, { services, podsMade: 10 });
}

const among = (names, index) => names[index % names.length];
const called = (base) => (base.mechanism === "mcs" ? "cart" : "derived-cart");
const isCalled = (base) => (service) => service.metadata.name === called(base);
const editCalled = (base, cluster, change) => base.find(cluster, "Service", isCalled(base)).forEach(change);

function replacePods(base, which, amount, options) {
  base.podsMade += 3;
  const first = base.podsMade % 240;
  base.setPods(among(base.providers, which), amount, { first, ...options });
}

/** Each change takes the scene and two numbers, which choose a cluster and an amount. */
export const CHANGES = {
  scale(base, which, amount) {
    const provider = among(base.providers, which);
    const first = Number(base.find(provider, "Pod")[0]?.status.podIP.split(".")[3] ?? 1);
    base.setPods(provider, amount, { first });
  },
  replace: (base, which, amount) => replacePods(base, which, amount || 1),
  crash: (base, which) => replacePods(base, which, 2, { ready: false }),
  terminate(base, which) {
    const provider = among(base.providers, which);
    const pods = base.find(provider, "Pod");
    base.setPods(provider, pods.length, { first: Number(pods[0]?.status.podIP.split(".")[3]), terminating: true });
  },
  carry: (base) => base.carry(),
  carryOne: (base, which) => base.carry([among(base.providers, which)]),
  deleteCopies: (base, which) => base.remove(among(base.consumers, which), "EndpointSlice", isCopy),
  deleteService: (base, which) => base.remove(among(base.consumers, which), "Service", isCalled(base)),
  deleteTemplate: (base) => base.remove(HUB, "Service", ({ metadata }) => metadata.name === "cart"),
  renamePort: (base, which) =>
    editCalled(base, among(base.consumers, which), ({ spec }) => {
      spec.ports[0].name = "other";
    }),
  restoreServices(base) {
    for (const [cluster, services] of base.services) base.add(cluster, ...services);
  },
  stopController: (base) => base.lease("karmada-controller-manager", 600),
  startController: (base) => base.lease("karmada-controller-manager", -86_400),
  notReady: (base, which) => base.setReady(among(CLUSTERS, which), false),
  hide: (base, which) => base.hide(among([...CLUSTERS, HUB], which)),
  hideKind: (base, which, amount) =>
    base.hide(among([...CLUSTERS, HUB], which), [
      among(["Pod", "Work", "Service", "EndpointSlice", "Lease"], which + amount),
    ]),
  comeBack(base) {
    for (const cluster of CLUSTERS) base.reveal(cluster).setReady(cluster, true);
    base.reveal(HUB);
  },
};

const CURES = ["carry", "carry", "carry", "restoreServices", "comeBack", "comeBack"];

export const steps = fc.array(
  fc.record({
    change: fc.constantFrom(...Object.keys(CHANGES), ...CURES),
    which: fc.nat(11),
    amount: fc.nat(3),
    thenWait: fc.constantFrom(0, 300, 2000, 2000, 8000, 21_000),
  }),
  { minLength: 8, maxLength: 24 },
);

/** What would happen to each consumer's calls, worked out from the raw objects with none of the product's code. */
export function truthOf(base) {
  const inSight = (cluster, kind) => !base.hidden.get(cluster)?.includes(kind);
  const endpointsIn = (slices) =>
    slices.flatMap(({ endpoints }) =>
      endpoints.map(({ addresses, conditions }) => ({ ip: addresses[0], ...conditions })),
    );
  const own = (cluster) => endpointsIn(base.find(cluster, "EndpointSlice", (slice) => !isCopy(slice)));
  const homeOf = ({ ip }) => CLUSTERS.find((_, index) => ip.startsWith(`${podPrefix(index)}.`));
  const answers = (endpoint) =>
    own(homeOf(endpoint)).some(({ ip, ready, serving }) => ip === endpoint.ip && (ready || serving));
  const checkable = (endpoint) => inSight(homeOf(endpoint), "EndpointSlice");
  const ready = base.providers.flatMap(own).filter((endpoint) => endpoint.ready);

  return base.consumers.map((cluster) => {
    const [service] = base.find(cluster, "Service", isCalled(base));
    const slices = base.find(
      cluster,
      "EndpointSlice",
      ({ metadata }) => metadata.labels["kubernetes.io/service-name"] === called(base),
    );
    const held = service?.spec.ports[0].name === "http" ? endpointsIn(slices) : [];
    const usable = held.filter((endpoint) => endpoint.ready);
    const targets = usable.length > 0 ? usable : held.filter(({ serving }) => serving);
    const lacking = ready.filter(({ ip }) => !usable.some((each) => each.ip === ip));
    return {
      cluster,
      read: inSight(cluster, "Service") && (!service || inSight(cluster, "EndpointSlice")),
      someAnswer: targets.some(answers),
      allCheckable: targets.every(checkable),
      whole: usable.length > 0 && usable.every(answers) && lacking.length === 0,
      gaps: [...lacking, ...usable.filter((each) => !answers(each))].map(({ ip }) => `${cluster} ${ip}`),
      liveAddresses: usable.filter((each) => checkable(each) && answers(each)).map(({ ip }) => ip),
      counts: {
        usable: usable.length,
        live: usable.filter((each) => checkable(each) && answers(each)).length,
        dead: usable.filter((each) => checkable(each) && !answers(each)).length,
        unverified: usable.filter((each) => !checkable(each)).length,
        missing: lacking.filter(checkable).length,
      },
    };
  });
}
