import { z } from "zod";
import { amount, health, names, state, words } from "./basics";
import { match, noMatch } from "./search";
import { summary } from "./service";

const listedService = summary.extend({ match: match.optional().describe("Set in the results of a search") });

const outage = z
  .object({
    state,
    label: words,
    reason: words.optional(),
    lastReadAt: z.string().optional().describe("RFC 3339. Absent if it can be read, or never was"),
    notReadySince: z.string().optional().describe("RFC 3339"),
  })
  .describe("Set while the member is not ready, or cannot be read");

const clusterTotal = z.object({
  cluster: z.string(),
  consumes: z.number().describe("How many of the services it consumes"),
  provides: z.number(),
  expected: amount,
  live: amount,
  dead: amount,
  unverified: amount,
  missing: amount,
  ready: amount.describe("Its own ready endpoints, as a provider"),
  state: state.describe("The worst among the services that it consumes"),
  tally: words.describe("Its counts as a consumer, in words"),
  notes: z.array(words),
  outage: outage.optional(),
});

export const servicePage = z.object({
  services: z.array(listedService),
  total: z.number().describe("How many pass the filters"),
  healths: z.record(health, z.number()).describe("How many of each health pass the other filters"),
  namespaces: names.describe("Of all services, whatever the filters"),
  clusters: names,
  totals: z.array(clusterTotal).describe("For each cluster, the sums over all services that pass the filters"),
  scope: words.optional().describe("Why there may be more services than these"),
  noMatch: noMatch.optional(),
});

export type ListedService = z.output<typeof listedService>;
export type Outage = z.output<typeof outage>;
export type ClusterTotal = z.output<typeof clusterTotal>;
