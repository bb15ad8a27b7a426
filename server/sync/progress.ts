import { serviceKey } from "@/core/fleet/service-id";
import { engineStatus, failedWorks, type SyncFailure } from "@/core/flow/engine-status";
import { hasNoRoute, membersOf } from "@/core/flow/members";
import type { Flow } from "@/core/flow/types";
import { ANNOTATION } from "@/core/objects/keys";
import { hasWorkLeft, resultsOf } from "@/core/plan/results";
import type { Plan } from "@/core/plan/types";
import { until } from "../timing";
import type { Engine } from "./engine";
import type { PlannedChanges } from "./planned-changes";

/** This is longer than the Lease of a crashed engine takes to expire. */
const RESULT_TIMEOUT_MS = 25_000;
/** How long a provider's own controller is given to make the slices of a Service that we just created. */
const SLICES_FOLLOW_MS = 3000;

/** Karmada's message points to its conflict resolution, which is not the fix. */
function explained(failure: SyncFailure): SyncFailure {
  if (failure.cause !== "blocked") return failure;
  const reason = `The copy ${failure.names} already exists from when Fairlead had a route here, and may hold dead endpoints. Delete it in the member, or give Fairlead that route again.`;
  return { ...failure, reason };
}

/** What the ConfigMap holds is out of date once its engine has gone, and a moment behind an engine in this process. */
export function failuresOf(flow: Flow, engine: Engine | undefined) {
  const { running, failures } = engineStatus(flow);
  const published = running ? failures : [];
  // Where there is a route, the engine goes round a Work that fails.
  const unapplied = failedWorks(flow)
    .filter(({ cluster }) => hasNoRoute(flow, cluster))
    .map(explained);
  return [...(engine?.elector.mayWrite() ? engine.failuresOf(serviceKey(flow.id)) : published), ...unapplied];
}

/** Waits until an engine has done all that it can for a service. `engine` is the one in this process, if there is one. */
export async function awaitResults(
  planNow: () => { flow: Flow; plan: Plan },
  planned: PlannedChanges,
  engine: Engine | undefined,
) {
  const createsServiceIn = (member: string) =>
    planned.all().some(({ cluster, kind, action }) => cluster === member && kind === "Service" && action === "create");
  let busyAt = Date.now();
  await until(() => {
    const { flow, plan } = planNow();
    // The watch can show a deletion before the engine has its answer, and retries what that makes room for.
    const finishing = plan.changes.length > 0 && engine?.isWriting(serviceKey(flow.id));
    const working = finishing || hasWorkLeft(plan, failuresOf(flow, engine));
    if (working) busyAt = Date.now();
    // A derived Service selects no Pods, so it brings no endpoints to wait for.
    const makesEndpoints = flow.declaration.consumerServiceName === flow.id.name;
    const awaitingSlices = flow.providers.some(
      ({ cluster, ready }) => makesEndpoints && !ready && createsServiceIn(cluster),
    );
    const annotations = flow.declaration.annotated?.metadata.annotations ?? {};
    const requested = ANNOTATION.removeServices in annotations || ANNOTATION.adopt in annotations;
    const loading = plan.holds.some(({ code }) => code === "loading");
    return (
      engine?.elector.problem !== undefined ||
      (!working && (!(awaitingSlices || requested || loading) || Date.now() - busyAt > SLICES_FOLLOW_MS))
    );
  }, RESULT_TIMEOUT_MS);
  const { flow, plan } = planNow();
  const members = membersOf(flow).map(({ cluster }) => cluster);
  return resultsOf(members, planned.all(), plan, failuresOf(flow, engine));
}
