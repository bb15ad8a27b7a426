import { factsOf } from "../fleet/facts";
import { type FleetReader, HUB } from "../fleet/reader";
import { type Written, written } from "../fleet/with-writes";
import { hasCluster } from "../form/service-form";
import { hubService } from "../mechanisms/common/declared";
import { parseObject } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import { isSource } from "../objects/slices";
import { canonicalJson } from "../util/collections";
import type { Manifest } from "./manifest";
import { clustersOf, isPlacedByMcs, policyOf, type Sharing } from "./sharing";

export const writesOf = (manifests: (Manifest | undefined)[]) =>
  manifests.flatMap((each) => (each?.source && each.object ? written(HUB, each.object) : []));

/** What decides a Service's endpoints. */
const backendsOf = ({ spec }: Service) =>
  canonicalJson([
    spec.selector,
    spec.ports.map(({ name, protocol, port, targetPort = port }) => [name, protocol, targetPort]),
  ]);

/** The service's own objects from the files, and what Karmada would do with them that the preflight takes as given. */
export function writesFor(sharing: Sharing, before: FleetReader, now: number): Written[] {
  const { id, mcs, serviceExport, serviceImport, service } = sharing;
  const facts = factsOf(before, id, now);
  const { namespace, name } = id;
  const members = before.members();
  const writes = writesOf([mcs, serviceExport, serviceImport, service]);

  // Karmada copies a new namespace to every member.
  if (!sharing.isPlain && facts.inNamespace(HUB, "Namespace").items?.length === 0)
    writes.push(
      ...members.map((cluster) => written(cluster, parseObject("Namespace", { metadata: { name: namespace } }))),
    );

  // The present slices would hide what a new selector or port does. Without them, the preflight goes by the Pods.
  const current = hubService(facts);
  if (current && service?.object && backendsOf(current) !== backendsOf(service.object))
    for (const cluster of members)
      for (const { metadata } of facts.ofService(cluster, "EndpointSlice").items?.filter(isSource) ?? [])
        writes.push({ cluster, kind: "EndpointSlice", namespace, name: metadata.name });

  const policy = isPlacedByMcs(sharing) ? undefined : policyOf(sharing, service)?.object;
  const placed = clustersOf(sharing, policy);
  if (placed) {
    const clusters = members.filter((cluster) => hasCluster(placed, cluster)).map((cluster) => ({ name: cluster }));
    const spec = { resource: { kind: "Service", name }, clusters, placement: policy?.spec.placement };
    writes.push(
      written(HUB, parseObject("ResourceBinding", { metadata: { namespace, name: `${name}-service` }, spec })),
    );
  }
  return writes;
}
