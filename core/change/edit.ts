import type { ServiceReport } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { Flow } from "../flow/types";
import { targetOf } from "../form/operations";
import { blocked, NOT_EDITABLE, type PreflightContext } from "../form/proposal";
import { type ServiceForm, sameClusters } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { sortedUnique } from "../util/collections";
import { ownerCheck } from "./owner-check";
import { preflight } from "./preflight";
import type { CheckedProposal } from "./types";

/** The form that describes a service as it is. Undefined where the form cannot. */
export function formOf(flow: Flow): ServiceForm | undefined {
  const { inEffect, deleting } = flow.declaration;
  return inEffect && !deleting ? mechanismOf(flow).authoring?.describe(flow) : undefined;
}

function gainsAndLosses({ consumers }: Flow, outcome: ServiceReport): Text[] {
  return sortedUnique([...consumers, ...outcome.consumers].map(({ cluster }) => cluster)).flatMap((cluster) => {
    const [before, after] = [consumers, outcome.consumers].map((all: { cluster: string; expected: number | null }[]) =>
      all.find((each) => each.cluster === cluster),
    );

    if (!before || !after)
      return before
        ? before.expected === null
          ? msg("{cluster} stops being a consumer, and loses the endpoints.", { cluster })
          : msg("{cluster} stops being a consumer, and loses {count, plural, one {# endpoint} other {# endpoints}}.", {
              cluster,
              count: before.expected,
            })
        : typeof after?.expected !== "number"
          ? msg("{cluster} becomes a consumer, and gains the endpoints.", { cluster })
          : msg("{cluster} becomes a consumer, and gains {count, plural, one {# endpoint} other {# endpoints}}.", {
              cluster,
              count: after.expected,
            });
    const change = after.expected === null || before.expected === null ? 0 : after.expected - before.expected;
    return change === 0
      ? []
      : change > 0
        ? msg("{cluster} gains {count, plural, one {# endpoint} other {# endpoints}}.", { cluster, count: change })
        : msg("{cluster} loses {count, plural, one {# endpoint} other {# endpoints}}.", { cluster, count: -change });
  });
}

/**
 * A field that the user left alone keeps its current value. If both the user and someone else changed it, that is a
 * conflict.
 */
export function proposeEdit(
  { flow, findings }: Diagnosis,
  form: ServiceForm,
  baseline: ServiceForm,
  context: PreflightContext,
): CheckedProposal {
  const current = formOf(flow);
  const { authoring } = mechanismOf(flow);
  if (!authoring || current?.goal !== form.goal) return NOT_EDITABLE;

  const merged = { ...current, sync: form.sync === baseline.sync ? current.sync : form.sync };
  for (const field of ["providers", "consumers"] as const) {
    if (sameClusters(form[field], baseline[field])) continue;
    const theirs = current[field];
    if (!sameClusters(theirs, baseline[field]) && !sameClusters(theirs, form[field])) {
      return blocked(
        "conflict",
        theirs === "all"
          ? msg(
              "Someone changed the {field, select, providers {providers} other {consumers}} to all clusters while you were editing.",
              { field },
            )
          : msg(
              "Someone changed the {field, select, providers {providers} other {consumers}} to {clusters} while you were editing.",
              { field, clusters: listed(theirs, 10) },
            ),
        field,
      );
    }
    merged[field] = form[field];
  }
  const existing = findings.map(({ code, cluster }) => `${code}@${cluster}`);
  const edit = preflight(flow.facts, merged, context, authoring.edit(flow, current, merged, context), existing);
  return {
    ...edit,
    checks: [...edit.checks, ...edit.operations.map(targetOf).flatMap(ownerCheck)],
    effects: edit.outcome ? gainsAndLosses(flow, edit.outcome) : [],
  };
}
