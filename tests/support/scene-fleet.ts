import { LRUCache } from "lru-cache";
import { HUB } from "@/core/fleet/reader";
import { KINDS, parseObject } from "@/core/objects/kinds";
import { SnapshotFleet } from "@/server/snapshot/snapshot-fleet";

const parsedByContent = new LRUCache({
  max: 5000,
  memoMethod: (json) => parseObject(JSON.parse(json).kind, JSON.parse(json)),
});

/** The property tests make the same objects many times over, so each is parsed once, whatever its UID and revision. */
function parsed({ metadata: { uid, resourceVersion, ...metadata }, ...rest }) {
  const object = parsedByContent.memo(JSON.stringify({ ...rest, metadata }));
  return { ...object, metadata: { ...object.metadata, uid, resourceVersion } };
}

const dnsSlice = (address) => ({
  kind: "EndpointSlice",
  metadata: {
    namespace: "kube-system",
    name: "kube-dns-x",
    labels: {
      "kubernetes.io/service-name": "kube-dns",
      "endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io",
    },
  },
  addressType: "IPv4",
  endpoints: [{ addresses: [address], targetRef: { kind: "Pod", name: "coredns-x" } }],
});

/** A scene as Fairlead would read it at `now`, without what the scene hides. */
export function fleetOf(scene, now) {
  const fleet = new SnapshotFleet("karmada");
  for (const cluster of [HUB, ...scene.clusters]) {
    const kinds = Object.keys(KINDS).filter((kind) => !scene.hidden.get(cluster)?.includes(kind));
    for (const kind of kinds) fleet.store.replace(cluster, kind, "/", scene.find(cluster, kind).map(parsed));
    if (kinds.includes("EndpointSlice") && scene.dns.get(cluster))
      fleet.store.put(cluster, parsed(dnsSlice(scene.dns.get(cluster))), true);
    if (cluster !== HUB) fleet.captured.set(cluster, kinds.length > 0);
  }
  const { access } = fleet;
  return Object.assign(fleet, {
    takenAt: now,
    access: (cluster) => (scene.unrouted.has(cluster) ? { route: "none", kubectlFlags: [] } : access(cluster)),
  });
}
