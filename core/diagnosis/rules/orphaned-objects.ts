import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { findOrphans } from "../../flow/orphans";
import { clusterOfWork } from "../../objects/works";
import { sortedUnique } from "../../util/collections";

export const orphanedObjects: Rule = (flow) => {
  const { deleted, works, slices } = findOrphans(flow);
  const evidence = works[0]
    ? inObject(HUB, works[0], "spec.workload.manifests")
    : slices[0] && inObject(slices[0].cluster, slices[0].slice, "endpoints");
  if (!evidence) return [];
  const clusters = sortedUnique([
    ...works.map(clusterOfWork),
    ...slices.map(({ cluster }) => (cluster === HUB ? flow.facts.fleet.controlPlane : cluster)),
  ]);
  return [
    draft(
      "orphaned-objects",
      { works: works.length, slices: slices.length, clusters, deleted },
      { evidence, consumers: clusters },
    ),
  ];
};
