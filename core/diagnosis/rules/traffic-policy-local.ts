import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { keepsTrafficLocal } from "../../flow/usable";

export const trafficPolicyLocal: Rule = ({ consumers, declaration }) =>
  consumers.flatMap(({ cluster, service: own, links }) => {
    const service = own ?? (declaration.mode === "cross-cluster" ? declaration.service : undefined);
    const remote = links
      .map(({ provider }) => provider)
      .filter((provider) => provider.cluster !== cluster && provider.ready !== 0);
    if (!service || !keepsTrafficLocal(service) || remote.length === 0) return [];
    return draft(
      "traffic-policy-local",
      { cluster },
      { cluster, consumers: [cluster], evidence: inObject(own ? cluster : HUB, service, "spec.internalTrafficPolicy") },
    );
  });
