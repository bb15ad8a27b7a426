import type { Remark } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { type Health, isWorse } from "../findings/standing";
import { isBystander } from "../flow/backends";
import { msg, type Text } from "../language/text";
import { getOrCreate } from "../util/collections";
import { memo } from "../util/memo";
import type { Folding } from "./folding";

/** How a service fares in one node, the worst first. `provided` ones are only provided there, and fail elsewhere. */
const PLIGHTS = ["broken", "lacking", "degraded", "provided", "unknown", "healthy"] as const;
type Plight = (typeof PLIGHTS)[number];

export type Usage = Record<Plight | "provides" | "calls", number>;

export const noUsage = (): Usage => ({
  provides: 0,
  calls: 0,
  broken: 0,
  lacking: 0,
  degraded: 0,
  provided: 0,
  unknown: 0,
  healthy: 0,
});

/** Those that run the service or are meant to, without the clusters that an empty list of providers sweeps in. */
export const realProviders = memo(({ flow }: Diagnosis) =>
  flow.providers.filter(({ cluster, ready }) => ready || !isBystander(flow, cluster)),
);

const plightOfProvider = (health: Health) => (isWorse(health, "unknown") ? "provided" : health);

function plightsOf(diagnosis: Diagnosis, nodeOf: Folding["nodeOf"]): Map<string, Plight> {
  const plights = new Map<string, Plight>();
  for (const { cluster, missing, dead } of diagnosis.flow.consumers) {
    const health = diagnosis.standings.get(cluster)?.health ?? "unknown";
    const plight = health === "degraded" && (missing || dead) ? "lacking" : health;
    const other = plights.get(nodeOf(cluster)) ?? "healthy";
    plights.set(nodeOf(cluster), PLIGHTS.indexOf(plight) < PLIGHTS.indexOf(other) ? plight : other);
  }
  return plights;
}

/** Counts each service once in each node, however many of its clusters a region has. */
export function usageOf(diagnoses: readonly Diagnosis[], nodeOf: Folding["nodeOf"]): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  const of = (node: string) => getOrCreate(usages, node, noUsage);
  for (const diagnosis of diagnoses) {
    const plights = plightsOf(diagnosis, nodeOf);
    for (const node of plights.keys()) of(node).calls++;
    for (const node of new Set(realProviders(diagnosis).map(({ cluster }) => nodeOf(cluster)))) {
      of(node).provides++;
      if ((plights.get(node) ?? "healthy") === "healthy") plights.set(node, plightOfProvider(diagnosis.health));
    }
    for (const [node, plight] of plights) of(node)[plight]++;
  }
  return usages;
}

const STATUSES: Record<Plight, [Remark["state"], (count: number) => Text]> = {
  broken: [
    "failed",
    (count) => msg("{count, plural, one {# service has} other {# services have}} nothing live", { count }),
  ],
  lacking: [
    "warning",
    (count) => msg("{count, plural, one {# service lacks} other {# services lack}} endpoints", { count }),
  ],
  degraded: [
    "warning",
    (count) => msg("{count, plural, one {# service is} other {# services are}} degraded", { count }),
  ],
  provided: [
    "waiting",
    (count) => msg("{count, plural, one {# of its services is} other {# of its services are}} hit", { count }),
  ],
  unknown: ["unknown", (count) => msg("{count, plural, one {# service is} other {# services are}} unknown", { count })],
  healthy: [
    "passed",
    (count) => msg("{count, plural, one {Its service is} other {All # services}} healthy", { count }),
  ],
};

/** The worst that a node's services go through. `partial` says that there may be more of them. */
export function statusOf(usage: Usage, { partial, filtered }: { partial: boolean; filtered: boolean }): Remark {
  // A fault elsewhere must not hide that this node's own services cannot be told.
  const plight = PLIGHTS.find((each) => usage[each] > 0 && !(each === "provided" && usage.unknown > 0));
  if (!plight) {
    const text = filtered ? msg("No service matches") : partial ? msg("No known service") : msg("No services");
    return { state: "waiting", text };
  }
  if (plight === "healthy" && partial)
    return { state: "unknown", text: msg("{count} healthy, of those counted", { count: usage.healthy }) };
  const [state, words] = STATUSES[plight];
  return { state, text: words(usage[plight]) };
}
