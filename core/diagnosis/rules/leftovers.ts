import { atMember, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { timeOf } from "../../objects/meta";
import { clusterOfWork, manifestOf } from "../../objects/works";
import { groupBy, sortedUnique } from "../../util/collections";
import { findOrphans, holdsOnlyCopy, isBeingDeleted, outlivedWorks } from "../orphans";

const orphanedObjects: Rule = (flow) => {
  const { deleted, slices, works: all } = findOrphans(flow);
  const works = all.filter((work) => !isBeingDeleted(work));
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

const sourceGone: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster } = provider;
    const outlived = outlivedWorks(flow, provider).filter(({ work }) => !isBeingDeleted(work));
    const nearest = outlived.at(-1);
    if (!nearest) return [];
    const slices = sortedUnique(outlived.map(({ source }) => source));
    return draft(
      "orphaned-objects",
      {
        works: outlived.length,
        slices: slices.length,
        clusters: [cluster],
        deleted: false,
        sourceGone: true,
        onlyCopy: holdsOnlyCopy(flow, provider),
      },
      {
        ...atMember(flow, cluster),
        slices,
        hop: "collected",
        gaps: slices.map((name) => `orphan ${cluster} ${name}`),
        evidence: inObject(HUB, nearest.work, "spec.workload.manifests"),
      },
    );
  });

const orphanHeld: Rule = (flow) => {
  const orphans = [
    ...findOrphans(flow).works,
    ...flow.providers.flatMap((provider) => outlivedWorks(flow, provider)).map(({ work }) => work),
  ];
  const held = orphans.filter((work) => isBeingDeleted(work) && work.metadata.finalizers.length > 0);
  return [...groupBy(held, clusterOfWork)].map(([cluster, works]) => {
    const [{ metadata }] = works;
    return draft(
      "deletion-stuck",
      { work: metadata.name, finalizers: metadata.finalizers },
      {
        cluster,
        providers: [cluster],
        hop: "collected",
        awaitsController: true,
        since: timeOf(metadata.deletionTimestamp),
        gaps: works.map((work) => `deleting ${cluster} ${work.metadata.name}`),
        slices: works.flatMap((work) => manifestOf(work, "EndpointSlice")?.metadata.name ?? []),
        evidence: inObject(HUB, works[0], "metadata.finalizers"),
      },
    );
  });
};

export const LEFTOVER_RULES: Rule[] = [orphanedObjects, sourceGone, orphanHeld];
