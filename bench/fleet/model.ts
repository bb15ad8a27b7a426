export const SIZES = {
  usual: { clusters: 10, services: 200, endpoints: 5000, namespaces: 10 },
  large: { clusters: 100, services: 2000, endpoints: 50_000, namespaces: 100 },
  huge: { clusters: 100, services: 10_000, endpoints: 250_000, namespaces: 100 },
  dense: { clusters: 3, services: 2000, endpoints: 50_000, namespaces: 100 },
};
export type Size = keyof typeof SIZES;

const FAULTS = ["copy-deleted", "gate-off", "unready", "stale"] as const;
/** These first services reach every cluster, and the very first also runs in every one. */
const WIDE = 4;

export interface Source {
  cluster: string;
  addresses: string[] /** The addresses in Karmada's copies. */;
  carried: string[];
}

export interface Planned {
  namespace: string;
  name: string;
  sources: Source[];
  consumers: string[];
  fault?: (typeof FAULTS)[number];
}

/** The same fleet for the same size, on every machine. */
export function planFleet(size: Size) {
  const { clusters: clusterCount, services: serviceCount, endpoints, namespaces } = SIZES[size];
  let seed = 1;
  const random = (below: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const clusters = Array.from({ length: clusterCount }, (_, index) => `member-${String(index).padStart(3, "0")}`);
  const pick = (amount: number) => {
    const picked = new Set<string>();
    while (picked.size < Math.min(amount, clusterCount)) picked.add(clusters[random(clusterCount)] as string);
    return [...picked].sort();
  };
  const used = new Map<string, number>();
  const nextAddress = (cluster: string) => {
    const host = (used.get(cluster) ?? 1) + 1;
    used.set(cluster, host);
    return `10.${clusters.indexOf(cluster) + 1}.${(host >> 8) & 255}.${host & 255}`;
  };
  const services = Array.from(
    { length: serviceCount },
    (_, index): Planned => ({
      namespace: `team-${index % namespaces}`,
      name: `svc-${index}`,
      sources: (index === 0 ? clusters : pick(2 + random(3))).map((cluster) => ({
        cluster,
        addresses: [],
        carried: [],
      })),
      consumers: index < WIDE ? clusters : pick(3 + random(5)),
      fault: index % 20 === 19 ? FAULTS[Math.floor(index / 20) % FAULTS.length] : undefined,
    }),
  );
  const sources = services.flatMap((service) => service.sources);
  for (let given = 0; given < endpoints; given++) {
    const source = sources[given < sources.length ? given : random(sources.length)] as Source;
    source.addresses.push(nextAddress(source.cluster));
  }
  for (const { sources, fault } of services)
    for (const source of sources)
      source.carried =
        fault === "stale" ? [nextAddress(source.cluster), ...source.addresses.slice(1)] : source.addresses;
  return { clusters, services, random, nextAddress };
}
