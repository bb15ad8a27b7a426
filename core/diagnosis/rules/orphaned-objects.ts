import { isCopyFor, isWorkFor } from "../../fleet/discover";
import { HUB } from "../../fleet/reader";
import { serviceTopic } from "../../fleet/topics";
import { providerOfCopy } from "../../flow/copies";
import { registeredClusters } from "../../flow/queries";
import type { EndpointSlice } from "../../objects/kubernetes";
import { readyEndpoints } from "../../objects/slices";
import { clusterOfWork } from "../../objects/works";
import { byText, sortedUnique } from "../../util/collections";
import { inObject } from "../evidence";
import { draft, type Rule } from "../finding";

export const orphanedObjects: Rule = (flow) => {
  const { id, facts, declaration } = flow;
  const { providers, consumers, mcs, serviceExport, serviceImport } = declaration;
  const deleted = !mcs && !serviceExport && !serviceImport;
  // Without the declaration and its placement, nothing shows that an object is unwanted.
  const placementKnown = deleted || (mcs ? facts.inCluster(HUB, "Cluster").items : flow.bindings) !== undefined;
  if (!facts.ofService(HUB, id.kind).items || !placementKnown || declaration.deleting) return [];

  const known = [...providers, ...registeredClusters(flow).map(({ metadata }) => metadata.name)];
  const isOrphan = (cluster: string, slice: EndpointSlice) =>
    deleted ||
    (readyEndpoints([slice]).length > 0 &&
      !(consumers.includes(cluster) && providers.includes(providerOfCopy(id, slice, known) ?? "")));
  const slices = [...(deleted ? [HUB] : []), ...facts.fleet.holders("EndpointSlice", serviceTopic(id)).sort()].flatMap(
    (cluster) =>
      (facts.ofService(cluster, "EndpointSlice").items ?? [])
        .filter((slice) => isCopyFor(id, slice) && isOrphan(cluster, slice))
        .sort(byText(({ metadata }) => metadata.name))
        .map((slice) => ({ cluster, slice })),
  );
  const works = (deleted ? (flow.works ?? []) : [])
    .filter((work) => isWorkFor(id, work))
    .sort(byText(({ metadata }) => `${metadata.namespace} ${metadata.name}`));

  const evidence = works[0]
    ? inObject(HUB, works[0], "spec.workload.manifests")
    : slices[0] && inObject(slices[0].cluster, slices[0].slice, "endpoints");
  if (!evidence) return [];
  const clusters = sortedUnique([
    ...works.map(clusterOfWork),
    ...slices.map(({ cluster }) => (cluster === HUB ? facts.fleet.controlPlane : cluster)),
  ]);
  return [
    draft(
      "orphaned-objects",
      { works: works.length, slices: slices.length, clusters, deleted },
      { evidence, consumers: clusters },
    ),
  ];
};
