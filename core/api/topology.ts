import { z } from "zod";
import { amount, health, names, serviceId, state, words } from "./basics";

const feedState = state.extract(["passed", "failed", "unknown"]);

const counts = z.object({
  expected: amount.describe("Ready in the provider. Null when it cannot be known"),
  usable: amount,
  live: amount,
  dead: amount,
  unverified: amount,
  missing: amount,
});

export const feed = z
  .object({
    provider: z.string(),
    consumer: z.string(),
    services: z.array(serviceId.extend({ state: feedState, health, ...counts.shape })),
    endpoints: z.number().describe("Those known to be ready in the provider, whether or not they arrive. See `live`"),
    state: feedState.describe("Passed only if no error or warning concerns it, and both clusters were read"),
    serviceCount: z.number(),
    ...counts.shape,
  })
  .meta({ id: "Feed", description: "All that one cluster sends to another" });

export const feedPage = z.object({
  feeds: z.array(feed),
  total: z.number(),
  providers: z.record(z.string(), feedState).describe("The worst state of each one's feeds"),
  consumers: z.record(z.string(), feedState),
});

export const remark = z.object({
  state,
  text: words,
  detail: words.optional(),
  since: z.string().optional().describe("RFC 3339"),
});

export const node = z
  .object({
    id: z.string().describe("A cluster's name, or `region:NAME` for a folded region"),
    title: words,
    region: z.string().optional(),
    clusters: names,
    cause: state.optional().describe("Set where the cause of a problem lies in it"),
    causeIsShared: z.boolean().describe("The cause that counts most is more than a single service's own"),
    out: z.boolean().describe("One of its clusters is not ready, or cannot be read"),
    faults: z.array(remark).describe("What is wrong with the clusters themselves, the worst first"),
    status: remark.describe("How its services fare"),
    provides: z.number(),
    calls: z.number(),
  })
  .meta({ id: "TopologyNode" });

export const arrow = z
  .object({
    from: z.string(),
    to: z.string().describe("The same as `from` for what crosses clusters within a folded region"),
    state,
    services: z.number(),
    unready: z.number().describe("How many of them are in trouble, and have no ready endpoint in a provider"),
    ...counts.shape,
    read: counts.optional().describe("The counts of the part that was read, where only a part was"),
  })
  .meta({ id: "TopologyArrow", description: "The endpoints that one node provides to another" });

export const topology = z.object({
  regions: z.array(z.object({ name: z.string(), title: words, folded: z.boolean() })),
  nodes: z.array(node),
  arrows: z.array(arrow),
  services: z.number().describe("How many pass the filters"),
  namespaces: names.describe("Of all services, whatever the filters"),
  suggestions: names.describe("NAMESPACE/NAME of some of the services that pass the filters"),
  scope: words.optional().describe("Why there may be more than this"),
  loading: z.boolean(),
});

export const serviceRow = serviceId.extend({
  state,
  provider: z.string().optional(),
  consumer: z.string().optional(),
  tally: words,
  reason: words.optional(),
});

const serviceRows = z.object({ rows: z.array(serviceRow).describe("The worst first"), total: z.number() });

export const selection = z.object({
  carries: serviceRows.optional().describe("For an arrow"),
  calls: serviceRows.optional().describe("For a node"),
  provides: serviceRows.optional().describe("For a node"),
});

const outcome = z.enum(["lost", "unknown", "kept"]).describe("Whether a live endpoint would be left");

export const dependant = serviceId.extend({
  outcome,
  onlyProvider: z
    .boolean()
    .nullable()
    .describe("No other provider has a live endpoint. Null if one that may be Ready was not read"),
  elsewhere: amount.describe("Ready endpoints in the other providers"),
  summary: words,
  callers: z
    .array(z.object({ cluster: z.string(), outcome, live: amount, keeps: amount, tally: words }))
    .describe("The other clusters that consume it, the worst hit first"),
});

export const whatIf = z.object({
  verdict: remark,
  services: z.array(dependant).describe("Those that have endpoints in the cluster, the worst hit first"),
  outcomes: z.record(outcome, z.number()).describe("How many services there are of each"),
  scope: words.optional().describe("Why there may be more services than these"),
});
