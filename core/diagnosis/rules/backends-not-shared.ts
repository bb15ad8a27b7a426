import { inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { readyEndpoints } from "../../objects/slices";

export const backendsNotShared: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, slices = [] }) => {
    const ready = readyEndpoints(slices.filter(({ writer }) => writer === "local").map(({ slice }) => slice)).length;
    if (ready === 0 || flow.declaration.providers.includes(cluster)) return [];
    return draft(
      "backends-not-shared",
      { cluster, ready },
      { cluster, consumers: [cluster], evidence: inSlices(flow, cluster, "endpoints") },
    );
  });
