import { z } from "zod";
import { amount, code, names, serviceId, serviceKind, severity, state, unknown, words } from "./basics";
import { summary } from "./service";

export const status = z
  .object({
    controlPlane: z.string(),
    source: z.enum(["live", "snapshot"]),
    plainHub: z.boolean().optional().describe("The hub is a Kubernetes cluster without Karmada"),
    takenAt: z.string().optional(),
    readOnly: z.boolean(),
    outageAccess: z
      .object({ since: z.string(), until: z.string() })
      .optional()
      .describe("While the control plane is down, and signed-in users may read what they last could"),
    notice: z.string().optional().describe("A line shown on every page"),
    probesRefused: z.string().optional().describe("Why this console runs no traffic test"),
    loading: z.boolean().describe("The control plane is yet to give its first answers"),
    progress: z
      .object({ read: z.number(), members: z.number() })
      .optional()
      .describe("While some members are still being read"),
    problem: unknown.optional(),
    degraded: words.optional().describe("Why only a part of the fleet is live, though the control plane answers"),
  })
  .meta({ id: "Status" });

export const cluster = z
  .object({
    name: z.string(),
    role: z.enum(["control-plane", "member"]),
    mode: z.string().optional(),
    version: z.string().optional(),
    ready: z.boolean().nullable(),
    readyMessage: z.string().optional(),
    taints: names,
    networks: names,
    route: z.enum(["context", "proxy", "none", "snapshot"]),
    context: z.string().optional(),
    mayChooseContext: z.boolean().optional().describe("It cannot be read, and the console offers contexts for it"),
    memberFlag: z
      .string()
      .optional()
      .describe("The flag that keeps a context chosen in the console, quoted for a shell"),
    heardAt: z.string().optional().describe("When the apiserver last answered"),
    problem: unknown.optional(),
    recordUnread: unknown
      .optional()
      .describe("Its Cluster object cannot be read, so readiness, mode and taints are the last known"),
    hidden: words.optional().describe("The right that the user lacks to see its objects"),
  })
  .meta({ id: "Cluster" });

export const clusterProblem = z
  .object({
    code,
    title: words,
    severity,
    cluster: z.string().optional().describe("The cluster that is at fault, which may be another"),
    fix: words,
    services: z.array(serviceId.extend({ summary: words })),
  })
  .describe("One root cause, with every service in which the cluster feels it");

export const clusterReport = z.object({
  verdict: z.object({
    state,
    headline: words,
    reason: words,
    since: z.number().optional().describe("When the cluster was last read, in epoch milliseconds, while it cannot be"),
  }),
  scope: words.optional().describe("Why there may be more services than these"),
  provides: z.array(summary),
  consumes: z.array(summary),
  problems: z.array(clusterProblem),
});

export const drainList = z.object({
  drains: z.array(
    z.object({
      cluster: z.string(),
      by: names.describe("Who drained it"),
      at: z.string().describe("RFC 3339. When it was first drained"),
      services: z.number().describe("How many services it is drained from"),
      inUse: z.number().describe("Of those, how many still use its endpoints"),
      unconfirmed: z.number().describe("Of those, how many have a consumer that cannot be read"),
      undone: z.number().describe("How many others have a drain on record that another edit has undone"),
      provides: z.number().describe("How many services it provides now"),
      headline: words,
      detail: words,
    }),
  ),
});

export const formOptions = z.object({
  services: z.array(
    z.object({
      namespace: z.string(),
      name: z.string(),
      ports: names,
      headless: z.boolean(),
      sharedAs: z.array(serviceKind),
    }),
  ),
  workloads: z
    .array(z.object({ namespace: z.string(), name: z.string(), kind: z.string(), ports: names }))
    .describe("Those that no Service selects or is named after. The form can make one for each"),
  clusters: z.array(
    z.object({
      name: z.string(),
      ready: z.boolean(),
      mode: z.string().optional(),
      pods: amount.describe("Those of the Service that was asked about"),
    }),
  ),
  loading: z.boolean(),
});

export const viewer = z.object({
  name: z.string().optional().describe("Absent where nobody signs in"),
  denied: z
    .object({ create: words.optional(), clusters: words.optional() })
    .describe("The right that the user lacks for each"),
});
