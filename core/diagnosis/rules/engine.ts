import { APPLIED, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { madeFor } from "../../fleet/discover";
import { HUB } from "../../fleet/reader";
import { annotated } from "../../flow/declaration";
import { engineStatus } from "../../flow/engine-status";
import { ANNOTATION } from "../../objects/keys";
import { timeOf } from "../../objects/meta";
import { isFairleadWork, isOurService } from "../../objects/ours";
import { applyFailure, clusterOfWork, manifestOf } from "../../objects/works";
import { uniqueBy } from "../../util/collections";

export const engineNotRunning: Rule = (flow) => {
  const { mode, optedIn, deleting } = flow.declaration;
  const object = annotated(flow);
  if (!object || mode === "none" || !optedIn || deleting) return [];
  // A gateway needs the engine only for a Service that nothing else delivers.
  if (mode === "load-balancer" && !flow.providers.some(({ service }) => service === null || isOurService(service)))
    return [];
  const { running, lease } = engineStatus(flow);
  if (running !== false) return [];
  const evidence = lease
    ? inObject(HUB, lease, "spec.holderIdentity, spec.renewTime")
    : inObject(HUB, object, `metadata.annotations[${ANNOTATION.sync}]`);
  return [draft("engine-not-running", {}, { evidence, since: timeOf(lease?.spec.renewTime) })];
};

export const syncFailing: Rule = (flow) => {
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
  return uniqueBy([...reported, ...refused], ({ cluster }) => cluster).map((details) =>
    draft("sync-failing", { cluster: details.cluster }, { ...details, consumers: [details.cluster] }),
  );
};
