import { inNamesake } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { isSyncing } from "../../flow/engine-status";
import { isWhole } from "../../flow/links";
import { readyEndpoints } from "../../objects/slices";
import { groupBy } from "../../util/collections";

export const sliceNameCollision: Rule = (flow) => {
  const { mode, accepted } = flow.declaration;
  if (mode !== "cross-cluster" || !accepted) return [];
  const slices = flow.providers.flatMap(({ cluster, sources = [] }) => sources.map((slice) => ({ cluster, slice })));
  const shared = [...groupBy(slices, ({ slice }) => slice.metadata.name)].filter(
    ([, holders]) => holders.length > 1 && readyEndpoints(holders.map(({ slice }) => slice)).length > 0,
  );
  const [first] = shared;
  if (!first) return [];
  const [slice, holders] = first;
  const providers = holders.map(({ cluster }) => cluster);
  return flow.consumers.map(({ cluster, links }) =>
    draft(
      "slice-name-collision",
      { cluster, slice, providers },
      {
        cluster,
        providers,
        consumers: [cluster],
        slices: shared.map(([name]) => name),
        covered: isSyncing(flow) && links.every(isWhole),
        evidence: inNamesake(flow, holders[0].cluster, "EndpointSlice", "metadata.name", slice),
      },
    ),
  );
};
