import { inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { reportedReadyReplicas } from "../../flow/backends";
import { controllerLease } from "../../flow/controller";
import { declaredAt } from "../../flow/declaration";
import { isSyncing } from "../../flow/engine-status";
import { gapKeys, linksOf } from "../../flow/links";
import { hasNoRoute, membersOf } from "../../flow/members";
import type { Flow, Link } from "../../flow/types";
import { serviceMeant } from "./likely-names";

export const serviceNotFound: Rule = (flow) => {
  const { declaration, facts, id } = flow;
  if (declaration.service || !facts.ofService(HUB, "Service").items) return [];
  return [
    draft(
      "service-not-found",
      { name: id.name, similar: serviceMeant(flow) },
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
  const { lease, held } = controllerLease(flow.facts);
  const down = lease !== undefined && !held;
  if (accepted && !down) return [];
  const lacksService = membersOf(flow)
    .filter(({ service }) => service === null)
    .map(({ cluster }) => `service ${cluster}`);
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
        part: down ? "controller-manager" : "feature-gate",
        awaitsController: down,
        // An expired Lease may be left from before leader election was turned off. So it counts only when some work has
        // been left undone.
        onlyAsCause: accepted && lacksService.length === 0 && !linksOf(flow).some((link) => link.breaks().length > 0),
        covered: syncing && gaps.length === 0,
        // While the engine covers the service, each change is in flight for a moment.
        gaps: syncing ? gaps : undefined,
      },
    ),
  ];
};
