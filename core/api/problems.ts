import { z } from "zod";
import { KARMADA_PARTS } from "../findings/catalogue/scope";
import { code, health, names, serviceId, severity, words } from "./basics";

/** Parts of Karmada whose outage no service's findings name. */
const partCode = z.enum(["apiserver-down", "aggregated-apiserver-down", "scheduler-not-running", "agent-not-running"]);

const part = z.enum(KARMADA_PARTS);

export const karmadaPart = z
  .object({
    part,
    cluster: z.string().optional().describe("The member that an agent serves"),
    status: z.enum(["up", "down", "unknown"]).describe("For the feature gate, up means on"),
    evidence: words,
    since: z.string().optional().describe("RFC 3339. When it went down, where that is known"),
    command: z.string().optional().describe("Shows the evidence"),
  })
  .meta({ id: "KarmadaPart" });

export const problem = z
  .object({
    key: z.string().describe("The same for as long as the problem lasts"),
    code: z.union([code, partCode]),
    severity,
    cluster: z.string().optional(),
    clusterAtFault: z.boolean().describe("The cause lies in `cluster`, and is not only felt there"),
    part: part.optional().describe("The part of Karmada that is at fault"),
    owner: serviceId.optional().describe("Set where the fault is this one service's own"),
    title: words.describe("What is wrong"),
    effect: words.describe("What that does to calls"),
    cause: words.describe("What shows it"),
    fix: words,
    command: z.string().optional().describe("Shows the proof"),
    since: z.string().optional().describe("RFC 3339. Absent where nothing dates it"),
    sinceAtLeast: z.boolean().optional().describe("It was already there at `since`, and may have begun earlier"),
    consumers: names.describe("Those that feel it, the worst hit first"),
    services: z
      .array(
        serviceId.extend({
          health,
          summary: words,
          consumers: names.describe("Those that feel it, the worst hit first"),
          tally: words.optional().describe("The counts of the first of them"),
        }),
      )
      .describe("The worst first"),
    serviceCount: z.number(),
    syncCanCure: z.boolean().optional().describe("Letting Fairlead sync its services would help some of them"),
    drainCanCure: z.boolean().optional().describe("A drain of `cluster` would take its endpoints out of some of them"),
    repair: words.optional().describe("The name of the change that the console can make to mend it"),
  })
  .meta({ id: "Problem", description: "One cause in the fleet, with all the services that it touches" });

export const problemPage = z.object({
  problems: z.array(problem).describe("The worst first"),
  total: z.number(),
  errors: z.number().describe("How many of them are errors"),
  touched: z.number().describe("How many services they touch"),
  karmada: z.array(karmadaPart).describe("Empty on a hub without Karmada"),
  scope: words.optional().describe("Why there may be more problems than these"),
  loading: z.boolean().describe("Some of the fleet is yet to be read"),
});
