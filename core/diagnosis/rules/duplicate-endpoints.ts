import { inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { foreignManager, readyIn, readyKeys } from "../../objects/slices";
import { groupBy, sortedUnique, sum } from "../../util/collections";

export const duplicateEndpoints: Rule = (flow) => {
  const { originOf } = flow;
  const managers = sortedUnique(
    flow.providers.flatMap(({ sources = [] }) => sources.flatMap((slice) => foreignManager(slice) ?? [])),
  );
  return flow.consumers.flatMap(({ cluster, slices = [] }) => {
    const all = slices.map(({ slice }) => slice);
    if (readyKeys(all).size === sum(all.map((slice) => readyIn(slice).length))) return [];
    // Our copy overlaps Karmada's on purpose while we hand back.
    const entries = slices
      .filter(({ writer }) => writer !== "fairlead")
      .flatMap((held) =>
        readyIn(held.slice).map(({ address, key }) => ({
          held,
          key: `${originOf(cluster, held, address)} ${key}`,
        })),
      );
    // Kubernetes itself may list an address in two slices while it moves it, so the routes must differ.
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
