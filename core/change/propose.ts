import { type Diagnosis, diagnose } from "../diagnosis/diagnose";
import { factsOf } from "../fleet/facts";
import { isPlainHub } from "../fleet/hub";
import type { FleetReader } from "../fleet/reader";
import { idOfForm } from "../form/service-form";
import { msg } from "../language/text";
import type { ServiceReport } from "../report/types";
import { proposeCreate } from "./create";
import { proposeDelete } from "./delete";
import { formOf, proposeEdit } from "./edit";
import { proposeImport } from "./plain-hub";
import { ownerCheck, type Surroundings } from "./preflight";
import { repairFor } from "./repairs";
import { type ChangeRequest, type Proposal, refusal, targetOf } from "./types";

/** The writes that a request comes to, and what speaks against them. */
export function propose(fleet: FleetReader, request: ChangeRequest, around: Surroundings, now: number): Proposal {
  if (request.type === "create")
    return (isPlainHub(fleet) ? proposeImport : proposeCreate)(
      factsOf(fleet, idOfForm(request.form), now),
      request.form,
      around,
    );
  if (request.type === "edit")
    return proposeEdit(diagnose(fleet, idOfForm(request.form), now), request.form, request.baseline, around);
  const { flow, findings } = diagnose(fleet, request.id, now);
  if (request.type === "delete") return proposeDelete(flow);
  const finding = findings.find(({ code, cluster }) => code === request.code && cluster === request.cluster);
  const repair = finding && repairFor(flow, finding);
  if (!repair) return refusal("gone", msg`This finding has cleared, or can no longer be mended this way.`);
  const { operations, effects = [], renamedTo } = repair;
  return {
    operations,
    effects,
    renamedTo,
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
