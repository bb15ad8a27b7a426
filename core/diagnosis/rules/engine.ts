import { uniqBy } from "es-toolkit";
import { APPLIED, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { madeFor } from "../../fleet/belonging";
import { HUB } from "../../fleet/reader";
import { engineStatus } from "../../flow/engine-status";
import { mechanismOf } from "../../mechanisms";
import { ANNOTATION } from "../../objects/keys";
import { timeOf } from "../../objects/meta";
import { isFairleadWork } from "../../objects/ours";
import { applyFailure, clusterOfWork, manifestOf } from "../../objects/works";

const engineNotRunning: Rule = (flow) => {
  const { annotated, optedIn, deleting } = flow.declaration;
  if (!annotated || !optedIn || deleting || !mechanismOf(flow).diagnosing.needsEngine(flow)) return [];
  const { running, lease } = engineStatus(flow);
  if (running !== false) return [];
  const evidence = lease
    ? inObject(HUB, lease, "spec.holderIdentity, spec.renewTime")
    : inObject(HUB, annotated, `metadata.annotations[${ANNOTATION.sync}]`);
  return [draft("engine-not-running", {}, { evidence, since: timeOf(lease?.spec.renewTime) })];
};

const syncFailing: Rule = (flow) => {
  const ours = (flow.works ?? []).filter((work) => isFairleadWork(work) && madeFor(work.metadata) === flow.id.kind);
  const refused = ours.flatMap((work) => {
    const quote = applyFailure(work);
    // The member has a Service of its own, which is all that the Work was for.
    if (!quote || (manifestOf(work, "Service") && quote.includes("already exists"))) return [];
    return { cluster: clusterOfWork(work), quote, evidence: inObject(HUB, work, APPLIED) };
  });
  const { failures, published, running } = engineStatus(flow);
  const reported =
    published && running
      ? failures.map(({ cluster, reason }) => ({ cluster, quote: reason, evidence: inObject(HUB, published, "data") }))
      : [];
  return uniqBy([...reported, ...refused], ({ cluster }) => cluster).map((details) =>
    draft("sync-failing", { cluster: details.cluster }, { ...details, consumers: [details.cluster] }),
  );
};

export const ENGINE_RULES: Rule[] = [engineNotRunning, syncFailing];
