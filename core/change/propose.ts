import type { ServiceReport } from "../api/types";
import { type Diagnosis, diagnose } from "../diagnosis/diagnose";
import type { FleetReader } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { targetOf } from "../form/operations";
import { blocked, type PreflightContext, type Proposal } from "../form/proposal";
import { msg } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { proposeCreate } from "./create";
import { proposeDrainChange } from "./drain";
import { formOf, proposeEdit } from "./edit";
import { proposeOptIn } from "./opt-in";
import { ownerCheck } from "./owner-check";
import { repairFor } from "./repairs";
import { proposeRole } from "./role";
import { type ChangeRequest, type CheckedProposal, idOfRequest } from "./types";

function proposeDelete(flow: Flow): Proposal {
  const { objects, effects } = mechanismOf(flow).removalOf(flow);
  if (flow.declaration.objects.length === 0)
    return blocked("gone", msg("The objects that declare this service have already been deleted."));
  return {
    operations: objects.map((seen) => ({ verb: "delete", seen })),
    checks: objects.flatMap(ownerCheck),
    effects,
  };
}

/** Without a cluster, the finding that names none is meant, or else the first that can be mended. */
function proposeRepair({ flow, findings }: Diagnosis, asked: { code: string; cluster?: string }): Proposal {
  const mendable = findings
    .filter(({ code, cluster }) => code === asked.code && cluster === (asked.cluster ?? cluster))
    .flatMap((finding) => {
      const repair = repairFor(flow, finding);
      return repair ? { finding, repair } : [];
    });
  const chosen = mendable.find(({ finding }) => finding.cluster === asked.cluster) ?? mendable[0];
  if (!chosen) return blocked("gone", msg("It has no such finding now, or none that can be repaired this way."));
  const { operations, effects = [], renamedTo, awaitedCrds } = chosen.repair;
  const others = mendable.flatMap(({ finding: { cluster } }) =>
    cluster && cluster !== chosen.finding.cluster ? cluster : [],
  );
  const more = msg("The same finding about {clusters} may need the repair again.", { clusters: listed(others) });
  return {
    operations,
    effects: others.length > 0 ? [...effects, more] : effects,
    renamedTo,
    awaitedCrds,
    checks: operations
      .filter(({ verb }) => verb !== "create")
      .map(targetOf)
      .flatMap(ownerCheck),
  };
}

function proposeByType(
  fleet: FleetReader,
  request: ChangeRequest,
  context: PreflightContext,
  now: number,
): CheckedProposal {
  if (request.type === "create") return proposeCreate(fleet, request.form, context, now);
  const diagnosis = diagnose(fleet, idOfRequest(request), now);
  if (request.type === "edit") return proposeEdit(diagnosis, request, context);
  if (request.type === "role") return proposeRole(diagnosis, request, context);
  const { flow } = diagnosis;
  if (request.type === "delete") return proposeDelete(flow);
  if (request.type === "opt-in") return proposeOptIn(flow, request.sync);
  return request.type === "repair" ? proposeRepair(diagnosis, request) : proposeDrainChange(flow, request, context);
}

/** Where a check says that nothing will deliver the endpoints, the graph would be green and untrue, so it is left out. */
export function propose(
  fleet: FleetReader,
  request: ChangeRequest,
  context: PreflightContext,
  now: number,
): CheckedProposal {
  const proposal = proposeByType(fleet, request, context, now);
  const { checks, effects } = proposal;
  if (!checks.some(({ undelivered }) => undelivered)) return proposal;
  const caveat = msg("Karmada does not deliver this service now. What follows holds only once it does.");
  return { ...proposal, outcome: undefined, effects: effects.length > 0 ? [caveat, ...effects] : [] };
}

/** Adds to a report what the console can do about the service. */
export const offerChanges = ({ flow, findings }: Diagnosis, report: ServiceReport): ServiceReport => ({
  ...report,
  form: formOf(flow),
  findings: report.findings.map((view, index) => ({
    ...view,
    repair: findings[index] && !view.asOf ? repairFor(flow, findings[index])?.label : undefined,
  })),
});
