import { inObject } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt } from "../../flow/declaration";

export const serviceType: Rule = (flow) => {
  const { mcs, mode } = flow.declaration;
  if (!mcs) return [];
  const types = inObject(HUB, mcs, "spec.types");
  if (mode === "none") return [draft("type-missing", {}, { evidence: types })];
  if (!mcs.spec.types.includes("LoadBalancer")) return [];
  const drafts: Draft[] = mode === "cross-cluster" ? [draft("types-conflict", {}, { evidence: types })] : [];
  if (!mcs.status.loadBalancer.ingress.some(({ ip, hostname }) => ip || hostname)) {
    drafts.push(
      draft(
        "load-balancer-unserved",
        {},
        { evidence: inObject(HUB, mcs, "status.loadBalancer.ingress"), since: declaredAt(flow), consumers: [] },
      ),
    );
  }
  return drafts;
};
