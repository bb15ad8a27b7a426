import type { ServiceReport } from "../api/types";
import { type Diagnosis, diagnose } from "../diagnosis/diagnose";
import { factsOf } from "../fleet/facts";
import type { FleetReader } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { targetOf } from "../form/operations";
import { blocked, type PreflightContext, type Proposal } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { authoringFor, mechanismOf } from "../mechanisms";
import { idOfForm } from "../mechanisms/complete-form";
import { formOf, proposeEdit } from "./edit";
import { ownerCheck } from "./owner-check";
import { preflight } from "./preflight";
import { repairFor } from "./repairs";
import type { ChangeRequest, CheckedProposal } from "./types";

function proposeCreate(fleet: FleetReader, form: ServiceForm, context: PreflightContext, now: number): CheckedProposal {
  const facts = factsOf(fleet, idOfForm(form), now);
  return preflight(facts, form, context, authoringFor(fleet, form.goal).create(facts, form, context));
}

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

export function propose(
  fleet: FleetReader,
  request: ChangeRequest,
  context: PreflightContext,
  now: number,
): CheckedProposal {
  if (request.type === "create") return proposeCreate(fleet, request.form, context, now);
  if (request.type === "edit")
    return proposeEdit(diagnose(fleet, idOfForm(request.form), now), request.form, request.baseline, context);
  const { flow, findings } = diagnose(fleet, request.id, now);
  if (request.type === "delete") return proposeDelete(flow);
  const finding = findings.find(({ code, cluster }) => code === request.code && cluster === request.cluster);
  const repair = finding && repairFor(flow, finding);
  if (!repair) return blocked("gone", msg("This finding has cleared, or can no longer be repaired this way."));
  const { operations, effects = [], renamedTo, awaitedCrds } = repair;
  return {
    operations,
    effects,
    renamedTo,
    awaitedCrds,
    checks: operations
      .filter(({ verb }) => verb !== "create")
      .map(targetOf)
      .flatMap(ownerCheck),
  };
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
