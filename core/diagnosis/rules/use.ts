import { sum } from "es-toolkit";
import { inObject, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt } from "../../flow/declaration";
import { acceptsFamily, isHeadless, keepsTrafficLocal } from "../../flow/usable";
import { wantedServiceOf } from "../../mechanisms";
import { foreignManager, readyIn, readyKeys } from "../../objects/slices";
import { groupBy, sortedUnique } from "../../util/collections";

const trafficPolicyLocal: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, service: own, links }) => {
    const service = own ?? wantedServiceOf(flow);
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

const ipFamilyMismatch: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, service, links }) => {
    if (!service) return [];
    const offers = links
      .filter(({ provider }) => provider.sources?.some((slice) => !acceptsFamily(service, { slice })))
      .map(({ provider }) => {
        const ready = provider.endpoints.filter(({ ready, slice }) => ready && slice.addressType !== "FQDN");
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

const duplicateEndpoints: Rule = (flow) => {
  const { originOf } = flow;
  const managers = sortedUnique(
    flow.providers.flatMap(({ sources = [] }) => sources.flatMap((slice) => foreignManager(slice) ?? [])),
  );
  return flow.consumers.flatMap(({ cluster, slices = [] }) => {
    const all = slices.map(({ slice }) => slice);
    if (readyKeys(all).size === sum(all.map((slice) => readyIn(slice).length))) return [];
    // Our copy duplicates Karmada's on purpose until Karmada has taken over again.
    const entries = slices
      .filter(({ writer }) => writer !== "fairlead")
      .flatMap((held) =>
        readyIn(held.slice).map(({ address, key }) => ({
          held,
          key: `${originOf(cluster, held, address)} ${key}`,
        })),
      );
    // Kubernetes may list an address in two slices while it moves it, so only slices of different origins count.
    const doubled = [...groupBy(entries, ({ key }) => key).values()].filter(
      (group) =>
        group.some(({ held }) => held.writer === "karmada") &&
        new Set(group.map(({ held }) => held.provider ?? held.writer)).size > 1,
    );
    if (doubled.length === 0) return [];
    const involved = doubled.flat().map(({ held }) => held.slice);
    const manager = sortedUnique(involved.flatMap((slice) => foreignManager(slice) ?? []))[0] ?? managers[0];
    return draft(
      "duplicate-endpoints",
      {
        cluster,
        addresses: doubled.length,
        slices: sortedUnique(involved.map(({ metadata }) => metadata.name)),
        manager,
      },
      {
        cluster,
        consumers: [cluster],
        severity: doubled.every(
          (group) =>
            new Set(group.flatMap(({ held }) => (held.writer === "foreign" ? [] : (held.provider ?? held.writer))))
              .size < 2,
        )
          ? "info"
          : undefined,
        evidence: inSlices(flow, cluster, "endpoints[].addresses", flow.declaration.consumerServiceName),
      },
    );
  });
};

const hostnameCollision: Rule = (flow) => {
  const hosts = flow.providers.flatMap(({ cluster, endpoints }) =>
    endpoints.flatMap(({ hostname, ready }) => (hostname && ready ? { hostname, cluster } : [])),
  );
  const shared = [...groupBy(hosts, ({ hostname }) => hostname).values()]
    .filter((group) => group.some(({ cluster }) => cluster !== group[0].cluster))
    .flat();
  if (shared.length === 0) return [];
  const args = {
    hostnames: sortedUnique(shared.map(({ hostname }) => hostname)),
    providers: sortedUnique(shared.map(({ cluster }) => cluster)),
  };
  return flow.consumers
    .filter(({ service }) => service && isHeadless(service))
    .map(({ cluster }) =>
      draft(
        "hostname-collision",
        { cluster, ...args },
        {
          cluster,
          consumers: [cluster],
          evidence: inSlices(flow, cluster, "endpoints[].hostname", flow.declaration.consumerServiceName),
        },
      ),
    );
};

export const USE_RULES: Rule[] = [trafficPolicyLocal, ipFamilyMismatch, duplicateEndpoints, hostnameCollision];
