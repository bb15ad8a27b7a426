import { z } from "zod";
import { GOALS, serviceForm } from "../form/service-form";
import { gatewayListener } from "../gateway/status";
import { amount, code, health, hop, names, serviceId, serviceKind, severity, state, words } from "./basics";
import { edgeTest, trafficResult } from "./traffic";

// The JSON of the API and the CLI. Fields may be added, and never removed or renamed.

const time = z.string().describe("RFC 3339");
const asOf = time.optional().describe("Set while this can no longer be checked: when it was last known to hold");
const atFault = z.boolean().describe("A root cause lies here, as against being felt here");
const tally = words.describe("Its counts, in words");

export const edge = z
  .object({ state, label: words, test: edgeTest.optional() })
  .describe("What crosses between the cluster and the control plane");
export const unread = z
  .object({
    reason: words,
    since: time.optional().describe("Absent if it was never read"),
    lack: words.optional().describe("Who lacks which right, in a few words, where that is the reason"),
  })
  .describe("Set while the cluster cannot be read");

export const finding = z
  .object({
    code,
    severity,
    rootCause: z.boolean(),
    cluster: z.string().optional(),
    summary: words,
    title: words,
    why: words,
    fix: words,
    hop,
    consumers: names.optional().describe("The consumers that feel it. Absent when all do"),
    evidence: z.object({
      cluster: z.string(),
      kind: z.string(),
      namespace: z.string().optional(),
      name: z.string().optional(),
      selector: z.string().optional(),
      field: z.string(),
    }),
    command: z.string(),
    objects: z
      .array(z.object({ key: z.string(), kind: z.string(), name: z.string() }))
      .describe(
        "The objects that it names, with the one that has to change first. Each is among the service's objects",
      ),
    quote: words.optional(),
    converging: z.boolean(),
    coveredByFairlead: z.boolean(),
    syncCanCure: z.boolean().optional().describe("Letting Fairlead sync the service is one way to cure it"),
    asOf,
    repair: words.optional().describe("The name of the change that the console can make to mend it"),
  })
  .meta({ id: "Finding" });

export const hopResult = z.object({
  hop,
  state: state.exclude(["warning"]),
  detail: words,
  byFairlead: z.boolean(),
  warned: z.boolean().describe("A warning stands at this hop"),
});

export const deliverer = z.enum(["Karmada", "Fairlead"]);

export const provider = z
  .object({
    cluster: z.string(),
    state,
    tally,
    atFault,
    edge,
    unread: unread.optional(),
    hasService: z.boolean().nullable(),
    mode: z.string().optional(),
    workload: z.string().optional(),
    ready: amount,
    total: amount,
    collected: amount.describe("Ready endpoints in Karmada's collected Works"),
    verified: z.boolean().describe("False when the endpoints are known only from collected Works"),
    feedsOthers: z.boolean().describe("Some other cluster consumes its endpoints"),
    converging: z.boolean(),
    deliveredBy: z.array(deliverer),
  })
  .meta({ id: "Provider" });

export const consumer = z
  .object({
    cluster: z.string(),
    expected: amount.describe("Ready endpoints in all providers"),
    usable: amount.describe("Ready addresses here to which kube-proxy would send calls: live, dead and unverified"),
    live: amount.describe("Usable ones that their own cluster has ready, or serving while they terminate"),
    dead: amount.describe("Usable ones that their own cluster no longer has. Calls to them fail"),
    unverified: amount.describe("Usable ones whose own cluster was not read, or is not known"),
    missing: amount.describe("Ready endpoints, of the providers that were read, that it cannot use"),
    tally,
    health,
    asOf,
    state,
    atFault,
    edge,
    unread: unread.optional(),
    dnsName: z.string().describe("The name that a client calls"),
    arrived: amount.describe("Remote endpoints that have arrived"),
    remote: amount.describe("Remote endpoints that should"),
    stale: z.number().describe("Endpoints that are still in use here, though gone from their provider"),
    deliveredBy: z.array(deliverer),
    lastSyncedAt: z.string().optional(),
    hops: z.array(hopResult),
    network: z.object({
      notes: z.array(words),
      command: z.string().optional(),
      onlySuspect: z
        .boolean()
        .describe("Every other hop has passed, with no warning, and no test has decided this one"),
      test: trafficResult.optional().describe("The last traffic test from here, for as long as it counts"),
    }),
  })
  .meta({ id: "Consumer" });

export const presence = z.enum(["present", "local", "missing", "unusable", "stale", "absent", "unknown"]);

export const endpoint = z
  .object({
    address: z.string(),
    pod: z.string().optional(),
    hostname: z.string().optional(),
    dnsName: z.string().optional().describe("The name of this one Pod in the consumers, behind a headless Service"),
    provider: z.string(),
    condition: z.enum(["ready", "not-ready", "terminating", "gone"]),
    serving: z.boolean().optional().describe("It still answers while it terminates"),
    verified: z.boolean(),
    managedBy: z.string().optional().describe("The other system that manages its slice"),
    exceptions: z
      .record(z.string(), presence.exclude(["present"]))
      .describe("By consumer. One that is not listed has the endpoint, ready or not as in the provider"),
    onControlPlane: presence
      .optional()
      .describe("For an export that needs no import: its place in the control plane's slices, which its users read"),
  })
  .meta({ id: "Endpoint" });

export const object = z
  .object({
    key: z.string().describe("Names it in a request for its YAML"),
    cluster: z.string(),
    kind: z.string(),
    namespace: z.string().optional(),
    name: z.string(),
    role: words,
    note: words.optional(),
    command: z.string(),
  })
  .meta({ id: "Object" });

export const summary = serviceId
  .extend({
    health,
    mode: z.enum([...GOALS, "none", "export"]),
    asOf,
    converging: z.boolean(),
    starting: z.boolean().describe("Its health is unknown because it still waits for its first endpoints"),
    syncing: z.boolean(),
    verdict: z.object({
      headline: words.describe("The effect"),
      reason: words.describe("The cause"),
      state,
      changedAt: time.optional().describe("When the change began that is still converging"),
    }),
    providers: z.array(provider.pick({ cluster: true, ready: true, verified: true, state: true, tally: true })),
    consumers: z.array(
      consumer.pick({
        cluster: true,
        expected: true,
        usable: true,
        live: true,
        dead: true,
        unverified: true,
        missing: true,
        tally: true,
        health: true,
        asOf: true,
        state: true,
      }),
    ),
    codes: z.array(code),
  })
  .meta({ id: "ServiceSummary" });

const denial = words.optional();

export const service = summary
  .extend({
    controlPlane: z.object({
      name: z.string(),
      title: words.describe("What stands between the providers and their clients"),
      state,
      atFault,
      unread: unread.optional(),
      lines: z.array(words),
    }),
    gateway: z
      .object({
        running: z.boolean().nullable(),
        listeners: z.array(gatewayListener.extend({ address: z.string().describe("The host:port to call") })),
      })
      .optional()
      .describe("For a service that asks for Fairlead's gateway"),
    serves: z
      .array(z.object({ kind: z.string(), name: z.string() }))
      .optional()
      .describe("For an export that needs no import: the ingresses and load balancers that use its slices"),
    otherKind: serviceKind.optional().describe("The kind of another service of the same name"),
    form: serviceForm.optional().describe("The service as the form would describe it, where it can be edited there"),
    denied: z
      .object({ edit: denial, delete: denial, sync: denial })
      .optional()
      .describe("The right that the signed-in user lacks for each"),
    declared: z.boolean().describe("False for the leftovers of a deleted service"),
    ports: names,
    traits: z.array(words),
    providers: z.array(provider),
    consumers: z.array(consumer),
    findings: z.array(finding),
    endpoints: z.array(endpoint),

    unread: z
      .array(z.object({ cluster: z.string(), kinds: names, reason: words, command: z.string() }))
      .describe("Kinds that could not be read, each with the command that would fetch them"),
  })
  .meta({ id: "Service" });
