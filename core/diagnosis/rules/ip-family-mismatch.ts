import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { declaredAt } from "../../flow/declaration";
import { acceptsFamily } from "../../flow/usable";
import { sortedUnique } from "../../util/collections";

export const ipFamilyMismatch: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, service, links }) => {
    if (!service) return [];
    const offers = links
      .map(({ provider }) => {
        const ready = provider.endpoints.filter((endpoint) => endpoint.ready);
        const skipped = ready.filter((endpoint) => !acceptsFamily(service, endpoint));
        return { provider: provider.cluster, skipped, lost: skipped.length === ready.length };
      })
      .filter(({ skipped }) => skipped.length > 0);
    if (offers.length === 0) return [];
    const skipped = sortedUnique(offers.flatMap((offer) => offer.skipped).map(({ slice }) => slice.addressType));
    return draft(
      "ip-family-mismatch",
      { cluster, has: service.spec.ipFamilies, skipped },
      {
        cluster,
        consumers: [cluster],
        providers: offers.map(({ provider }) => provider),
        since: declaredAt(flow),
        severity: offers.some(({ lost }) => lost) ? "error" : "info",
        evidence: inObject(cluster, service, "spec.ipFamilies"),
      },
    );
  });
