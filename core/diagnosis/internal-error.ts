import { draft, type Finding } from "../findings/finding";
import { type Held, isWorse, type Standing, worstOf } from "../findings/standing";
import { type Facts, factsOf } from "../fleet/facts";
import { type FleetReader, HUB, INTERNAL_ERROR } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import { wrapReader } from "../fleet/wrap-reader";
import type { Declaration } from "../flow/declaration";
import type { Consumer, Flow, Link, Provider } from "../flow/types";
import { declare } from "../mechanisms";
import { UNCOUNTED } from "../trace/counts";
import type { Diagnosis } from "./diagnose";
import { WHOLE } from "./outlets";
import type { Past } from "./timing";

interface Options {
  /** The diagnosis before this one. */
  past?: Past & { flow: Flow };
  /**
   * What the caller will do with the result. If this throws too, the result holds nothing from the service's objects.
   */
  check?(diagnosis: Diagnosis): unknown;
}

/** The clusters of a service whose computation threw. If even they cannot be worked out, any member may consume it. */
export function declaredClusters(
  fleet: FleetReader,
  id: ServiceId,
  now: number,
  last?: Declaration,
): Pick<Declaration, "providers" | "consumers" | "exported"> {
  try {
    last = declare(factsOf(fleet, id, now));
  } catch {
    // The computation starts with the same call, so its caller has already logged this error.
  }
  return {
    providers: last?.providers ?? [],
    consumers: last?.consumers ?? fleet.members(),
    exported: last?.exported ?? id,
  };
}

/** A flow that names the service's clusters, and knows nothing about them. */
function untracedFlow(facts: Facts, declaration: Declaration): Flow {
  const providers = declaration.providers.map(
    (cluster): Provider => ({ cluster, service: undefined, verified: false, endpoints: [], ready: null }),
  );
  const untraced = { viaOurWork: false, missing: [], missingFromKarmada: [], stale: [], breaks: () => [] };
  const linksTo = (consumer: string): Link[] =>
    providers.filter(({ cluster }) => cluster !== consumer).map((provider) => ({ ...untraced, provider, consumer }));
  const consumers = declaration.consumers.map(
    (cluster): Consumer => ({ cluster, service: undefined, ...UNCOUNTED, links: linksTo(cluster), routes: () => [] }),
  );
  return { id: facts.id, facts, sourceFacts: facts, declaration, providers, consumers, originOf: (cluster) => cluster };
}

/** A fault that an outlet had stays, with the time of its evidence. Any other outlet is unknown. */
function standingAfter(last: Standing | undefined, held: Held): Standing {
  const unknown = { health: "unknown", supply: "unread", newcomer: false, starting: false, harmed: false } as const;
  if (!last || !isWorse(last.health, "unknown")) return unknown;
  // An outlet that is degraded only by a warning needs no hold of its own, because the warning is held.
  const lostCalls = last.health === "broken" || last.harmed || last.supply === "terminating";
  // An outlet that broke before a cluster became unreadable stays broken until that cluster is read again.
  const hold = { ...held, successfulReads: last.readsWhenBroken ?? held.successfulReads };
  return { ...unknown, health: last.health, harmed: last.harmed, held: last.held ?? (lostCalls ? hold : undefined) };
}

function diagnosisOf(flow: Flow, past: Past | undefined): Diagnosis {
  const { id, facts, consumers } = flow;
  const held: Held = { asOf: facts.now, successfulReads: past?.successfulReads ?? new Map() };
  const own: Finding = {
    ...draft("internal-error", {}, { evidence: { cluster: HUB, ...id, field: "spec" } }),
    rootCause: true,
    converging: false,
  };
  const alarms = (past?.findings ?? [])
    .filter((finding) => finding.severity !== "info" && finding.code !== own.code)
    .map((finding) => ({ ...finding, held: finding.held ?? held }));
  const standings = new Map(
    [WHOLE, ...consumers.map(({ cluster }) => cluster)].map((outlet) => [
      outlet,
      standingAfter(past?.standings.get(outlet), held),
    ]),
  );
  const health = worstOf([...standings.values()].map((standing) => standing.health));
  return { flow, findings: [own, ...alarms], standings, health, complete: false };
}

/**
 * Stands in for a diagnosis that threw. Every count is unknown, and the service is never healthy. The alarms that it
 * had are held, as they are for a cluster that cannot be read, because nothing shows that they have cleared.
 */
export function internalError(
  fleet: FleetReader,
  id: ServiceId,
  now: number,
  { past, check }: Options = {},
): Diagnosis {
  try {
    const facts = factsOf(fleet, id, now);
    const diagnosis = diagnosisOf(untracedFlow(facts, declare(facts)), past);
    check?.(diagnosis);
    return diagnosis;
  } catch {
    // Something in the service's own objects makes the code throw, so only the names of its clusters are taken from them.
    const facts = factsOf(wrapReader(fleet, { read: () => ({ unknown: INTERNAL_ERROR }), holders: () => [] }), id, now);
    const clusters = declaredClusters(fleet, id, now, past?.flow.declaration);
    return diagnosisOf(untracedFlow(facts, { ...declare(facts), ...clusters }), past);
  }
}
