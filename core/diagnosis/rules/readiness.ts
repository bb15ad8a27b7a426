import { atMember, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { readyBackends, selectedPods, selectorIn } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isExternalName } from "../../flow/usable";
import { isPodReady, whyPodUnready } from "../../objects/pods";
import { formatLabels } from "../../objects/selectors";
import { sortedUnique } from "../../util/collections";
import { inProviders } from "./in-providers";

const podsNotReady: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster, endpoints } = provider;
    if (readyBackends(flow, provider) !== 0) return [];
    const serving = endpoints.filter(({ stillServing }) => stillServing).length;
    if (serving > 0)
      return draft(
        "pods-terminating",
        { cluster, pods: serving },
        {
          ...atMember(flow, cluster),
          since: declaredAt(flow),
          evidence: inSlices(flow, cluster, "endpoints[].conditions.terminating"),
        },
      );
    const selector = selectorIn(flow, provider);
    const pods = selectedPods(flow, provider) ?? [];
    const backends = pods.length || endpoints.length;
    if (backends === 0 || pods.some(isPodReady)) return [];
    return draft(
      "pods-not-ready",
      { cluster, pods: backends, reasons: sortedUnique(pods.flatMap((pod) => whyPodUnready(pod) ?? [])) },
      {
        ...atMember(flow, cluster),
        since: declaredAt(flow),
        evidence:
          selector && pods.length > 0
            ? {
                cluster,
                kind: "Pod",
                namespace: flow.id.namespace,
                selector: formatLabels(selector),
                field: "status.conditions[Ready]",
              }
            : inSlices(flow, cluster, "endpoints[].conditions.ready"),
      },
    );
  });

/** The fallback root cause, for when no provider has an endpoint and no other rule can say why. */
const noReadyEndpoints: Rule = (flow) => {
  const [first] = flow.providers;
  if (
    !first ||
    isExternalName(flow.declaration.service) ||
    flow.providers.some((provider) => readyBackends(flow, provider) !== 0)
  )
    return [];
  return [
    draft("no-ready-endpoints", {}, { evidence: inSlices(flow, first.cluster, "endpoints"), since: declaredAt(flow) }),
  ];
};

export const READINESS_RULES: Rule[] = [inProviders(podsNotReady), inProviders(noReadyEndpoints)];
