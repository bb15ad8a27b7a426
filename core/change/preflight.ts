import { type Diagnosis, diagnose } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import { isInconclusive } from "../findings/finding";
import { type Facts, factsOf } from "../fleet/facts";
import type { FleetReader } from "../fleet/reader";
import { withWrites } from "../fleet/with-writes";
import { ageing } from "../flow/ages";
import type { Check, PreflightContext } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import type { Authored } from "../mechanisms/mechanism";
import { parseObject } from "../objects/kinds";
import { planSync } from "../plan/plan";
import { report } from "../report/report";
import { trace } from "../trace/trace";
import type { CheckedProposal } from "./types";

/** The errors that a service has already. A warning that a change turns into an error is not among them. */
export const standingErrors = ({ findings }: Diagnosis) =>
  findings.filter(({ severity }) => severity === "error").map(({ code, cluster }) => `${code}@${cluster}`);

function fromFindings({ findings }: Diagnosis, existing: string[]): Check[] {
  return findings
    .filter(({ rootCause }) => rootCause)
    .map(({ code, cluster, severity, summary, fix, providers }) => {
      const key = `${code}@${cluster}`;
      const lenient = severity === "error" && (CATALOGUE[code].preflight === "warns" || existing.includes(key));
      return {
        key,
        code,
        cluster,
        fix,
        message: summary,
        severity: isInconclusive({ code }) ? "info" : lenient ? "warning" : severity,
        field: cluster ? (providers?.includes(cluster) ? "providers" : "consumers") : undefined,
      };
    });
}

/** The fleet once the engine has written all that it plans, and its reasons if it may not. */
function afterEngine(fleet: FleetReader, { id, now }: Facts, form: ServiceForm, context: PreflightContext) {
  const plan = planSync(trace(factsOf(fleet, id, now)), {
    namespaces: context.syncNamespaces,
    ages: ageing({ now, graceMs: 0, watched: false }),
  });
  const writes = plan.changes.map(({ write }) => ({
    ...write,
    object: "body" in write ? parseObject(write.kind, write.body) : undefined,
  }));
  const checks = plan.holds
    .filter(({ code }) => form.sync && code === "not-allowed")
    .map(
      ({ reason }): Check => ({
        key: "sync",
        code: "sync-not-allowed",
        severity: "error",
        field: "sync",
        message: reason,
      }),
    );
  return { fleet: withWrites(fleet, writes), checks };
}

/**
 * Diagnoses the service as it would be, by the same rules as one that exists. `existing` are its standing errors,
 * which do not block an edit.
 */
export function preflight(
  facts: Facts,
  form: ServiceForm,
  context: PreflightContext,
  { wouldBe, ...proposal }: Authored,
  existing: string[] = [],
): CheckedProposal {
  if (!wouldBe) return proposal;
  const { fleet, checks } = wouldBe.leftToEngine
    ? afterEngine(wouldBe.fleet, facts, form, context)
    : { fleet: wouldBe.fleet, checks: [] };
  const whole = diagnose(fleet, facts.id, facts.now);
  const findings = whole.findings.filter(({ code }) => CATALOGUE[code].preflight !== "ignored");
  const diagnosis = { ...whole, findings: wouldBe.revise?.(findings) ?? findings };
  const outcome = report(diagnosis);
  return {
    ...proposal,
    checks: [...proposal.checks, ...checks, ...wouldBe.checks(diagnosis.flow, fromFindings(diagnosis, existing))],
    outcome: { ...outcome, controlPlane: { ...outcome.controlPlane, ...wouldBe.hub } },
  };
}
