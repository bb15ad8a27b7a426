import type { Diagnosis } from "../diagnosis/diagnose";
import type { Flow } from "../flow/types";
import { type Edit, mergeEdit } from "../form/merge";
import { targetOf } from "../form/operations";
import { NOT_EDITABLE, type PreflightContext } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import { mechanismOf } from "../mechanisms";
import { effectsOfEdit } from "./edit-effects";
import { changesMeanwhile } from "./meanwhile";
import { ownerCheck } from "./owner-check";
import { preflight, standingErrors } from "./preflight";
import { syncLossCheck } from "./sync-loss";
import type { CheckedProposal } from "./types";

/** The form that describes a service as it is. Undefined where the form cannot. */
export function formOf(flow: Flow): ServiceForm | undefined {
  const { inEffect, deleting } = flow.declaration;
  return inEffect && !deleting ? mechanismOf(flow).authoring?.describe(flow) : undefined;
}

/** Merges an edit with what others have changed since it began, and writes the difference. */
export function proposeEdit(diagnosis: Diagnosis, edit: Edit, context: PreflightContext): CheckedProposal {
  const { flow } = diagnosis;
  const current = formOf(flow);
  const { authoring } = mechanismOf(flow);
  if (!authoring || current?.goal !== edit.form.goal) return NOT_EDITABLE;

  const { merged, conflicts } = mergeEdit(edit, current);
  const meanwhile = changesMeanwhile(edit, current, conflicts);
  if (conflicts.length > 0) return { operations: [], effects: [], checks: meanwhile };
  const authored = authoring.edit(flow, current, merged, context);
  const proposal = preflight(flow.facts, merged, context, authored, standingErrors(diagnosis));
  const syncLoss = current.sync && !merged.sync ? syncLossCheck(flow) : [];
  return {
    ...proposal,
    checks: [...meanwhile, ...syncLoss, ...proposal.checks, ...proposal.operations.map(targetOf).flatMap(ownerCheck)],
    effects: proposal.outcome ? effectsOfEdit(flow, proposal.outcome) : [],
  };
}
