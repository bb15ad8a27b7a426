import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { singletonTopic } from "../../fleet/topics";
import { reportedReadyReplicas } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isSyncing } from "../../flow/engine-status";
import { gapKeys, linksOf } from "../../flow/links";
import { hasNoRoute, membersOf } from "../../flow/members";
import type { Flow, Link } from "../../flow/types";
import { CONTROLLER_LEASE } from "../../objects/keys";
import { isLeaseHeld } from "../../objects/leases";

/** An end of the link has no route, so no gap can be seen, and nothing shows that our engine has bridged it. */
function isOutOfReach(flow: Flow, { provider, consumer, viaOurWork, dispatched = [] }: Link): boolean {
  if (hasNoRoute(flow, provider.cluster) && !provider.sources) return reportedReadyReplicas(flow, provider.cluster) > 0;
  return hasNoRoute(flow, consumer) && Boolean(provider.ready) && !viaOurWork && dispatched.length === 0;
}

export const controllerNotRunning: Rule = (flow) => {
  const { mcs, mode, accepted, deleting } = flow.declaration;
  if ((mode !== "cross-cluster" && mode !== "import") || deleting) return [];
  const lease = flow.facts.fleet.read(HUB, "Lease", singletonTopic(CONTROLLER_LEASE)).items?.[0];
  const down = lease !== undefined && !isLeaseHeld(lease, flow.facts.now);
  const lacksService = membersOf(flow)
    .filter(({ service }) => service === null)
    .map(({ cluster }) => `service ${cluster}`);
  // A Lease can outlive leader election itself, so it accuses only when something is left undone.
  if (accepted && !(down && (lacksService.length > 0 || linksOf(flow).some((link) => link.breaks().length > 0))))
    return [];

  const evidence = down ? inObject(HUB, lease, "spec.renewTime") : mcs && inObject(HUB, mcs, "metadata.finalizers");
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
