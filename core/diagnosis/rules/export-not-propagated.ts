import { APPLIED, atMember, inBinding, inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { awaitsRescheduling, declaredAt } from "../../flow/declaration";
import { bindingOf, worksIn } from "../../flow/works";
import { applyFailure, manifestOf, scheduleFailure } from "../../objects/works";

export const exportNotPropagated: Rule = (flow) => {
  const { facts, declaration, providers } = flow;
  if (declaration.mode !== "import") return [];
  const since = declaredAt(flow);
  if (providers.length === 0) {
    const binding = bindingOf(facts, "ServiceExport");
    const known = declaration.serviceExport ? flow.bindings : facts.ofService(HUB, "ServiceExport").items;
    if (!known) return [];
    const state = !declaration.serviceExport ? "absent" : binding ? "unscheduled" : "unselected";
    const evidence = binding
      ? inBinding(flow, "ServiceExport", "spec.clusters")
      : inNamesake(flow, HUB, "ServiceExport", state === "absent" ? "metadata.name" : "metadata.labels");
    return [
      draft(
        "export-not-propagated",
        { state, stuck: awaitsRescheduling(flow, binding, "ServiceExport") },
        { evidence, since, quote: scheduleFailure(binding), unscheduled: binding && "ServiceExport" },
      ),
    ];
  }
  return providers.flatMap(({ cluster, collected }) => {
    const work = worksIn(flow.works, cluster).find((each) => manifestOf(each, "ServiceExport"));
    const quote = applyFailure(work);
    if (collected?.length || !(quote || facts.ofService(cluster, "ServiceExport").items?.length === 0)) return [];
    return draft(
      "export-not-propagated",
      { state: "unapplied", cluster },
      {
        ...atMember(flow, cluster),
        since,
        quote,
        evidence:
          work && quote ? inObject(HUB, work, APPLIED) : inNamesake(flow, cluster, "ServiceExport", "metadata.name"),
      },
    );
  });
};
