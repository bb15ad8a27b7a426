import { inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { singletonTopic } from "../../fleet/topics";
import { reportedReadyReplicas } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isSyncing } from "../../flow/engine-status";
import { gapKeys, linksOf } from "../../flow/links";
import { hasNoRoute, membersOf } from "../../flow/members";
import type { Flow, Link } from "../../flow/types";
import { CONTROLLER_LEASE, DERIVED_PREFIX } from "../../objects/keys";
import { isLeaseHeld } from "../../objects/leases";
import { nearestName } from "../../util/nearest-name";

/** The Service that a declaration with no Service of its own name was probably meant for. */
export function similarService({ facts, id }: Flow): string | undefined {
  const names = (facts.inNamespace(HUB, "Service").items ?? []).map(({ metadata }) => metadata.name);
  return nearestName(
    id.name,
    names.filter((name) => !name.startsWith(DERIVED_PREFIX)),
  );
}

export const serviceNotFound: Rule = (flow) => {
  const { declaration, facts, id } = flow;
  if (declaration.service || !facts.ofService(HUB, "Service").items) return [];
  return [
    draft(
      "service-not-found",
      { name: id.name, similar: similarService(flow) },
      { evidence: inNamesake(flow, HUB, "Service", "metadata.name"), since: declaredAt(flow) },
    ),
  ];
};

/**
 * Fairlead has no route to the provider or the consumer. So no gap can be seen, and nothing shows that our engine has
 * closed it.
 */
function isOutOfReach(flow: Flow, { provider, consumer, viaOurWork, dispatched = [] }: Link): boolean {
  if (hasNoRoute(flow, provider.cluster) && !provider.sources) return reportedReadyReplicas(flow, provider.cluster) > 0;
  return hasNoRoute(flow, consumer) && Boolean(provider.ready) && !viaOurWork && dispatched.length === 0;
}

export const controllerNotRunning: Rule = (flow) => {
  const { annotated, accepted, deleting } = flow.declaration;
  if (deleting) return [];
  const lease = flow.facts.fleet.read(HUB, "Lease", singletonTopic(CONTROLLER_LEASE)).items?.[0];
  const down = lease !== undefined && !isLeaseHeld(lease, flow.facts.now);
  const lacksService = membersOf(flow)
    .filter(({ service }) => service === null)
    .map(({ cluster }) => `service ${cluster}`);
  // An expired Lease may be left from before leader election was turned off. So it counts only when some work has been
  // left undone.
  if (accepted && !(down && (lacksService.length > 0 || linksOf(flow).some((link) => link.breaks().length > 0))))
    return [];

  const evidence = down
    ? inObject(HUB, lease, "spec.renewTime")
    : annotated && inObject(HUB, annotated, "metadata.finalizers");
  if (!evidence) return [];
  const gaps = [
    ...lacksService,
    ...linksOf(flow).flatMap((link) =>
      isOutOfReach(flow, link) ? `${link.provider.cluster}>${link.consumer}` : gapKeys(link),
    ),
  ];
  const syncing = isSyncing(flow);
  return [
    draft(
      "controller-not-running",
      { cause: down ? "down" : lease ? "gate" : "probably-gate" },
      {
        evidence,
        since: declaredAt(flow),
        covered: syncing && gaps.length === 0,
        // While the engine covers the service, each change is in flight for a moment.
        gaps: syncing ? gaps : undefined,
      },
    ),
  ];
};
