import { LABEL, SLICE_MANAGER } from "@/core/objects/keys";
import { KINDS, parseObject } from "@/core/objects/kinds";
import { memo } from "@/core/util/memo";
import { sliceContent } from "../../shapes/slice";
import { isDeleting, isOwnedBy, labelOf, ownedBy, type Resource } from "../resource";
import { keyOf, type World } from "../world";
import { type Controller, holding, remove, update } from "../writes";

const parsePod = memo((pod: Resource) => parseObject("Pod", pod));
const parseService = memo((service: Resource) => parseObject("Service", service));

/** With no kubelet a deleted Pod is gone at once, so only one that a finalizer holds is shown as terminating. */
const isShown = (pod: Resource) => !isDeleting(pod) || Boolean(pod.metadata.finalizers?.length);

function follow(world: World, cluster: string, service: Resource) {
  const { namespace, name, labels } = service.metadata;
  const [current, ...surplus] = world
    .all(cluster, "EndpointSlice")
    .filter((slice) => isOwnedBy(slice, service) && labelOf(slice, LABEL.sliceManager) === SLICE_MANAGER.kubernetes);
  const parsed = parseService(service);
  if (Object.keys(parsed.spec.selector).length === 0 || parsed.spec.type === "ExternalName") return [];
  const pods = world.all(cluster, "Pod").filter((pod) => pod.metadata.namespace === namespace && isShown(pod));
  const slice: Resource = {
    apiVersion: KINDS.EndpointSlice.apiVersion,
    ...sliceContent(cluster, parsed, pods.map(parsePod)),
    metadata: {
      ...(current?.metadata ?? { namespace, name: "", generateName: `${name}-`, ownerReferences: ownedBy(service) }),
      labels: {
        ...labels,
        ...(parsed.spec.clusterIP === "None" && { [LABEL.headless]: "" }),
        [LABEL.serviceName]: name,
        [LABEL.sliceManager]: SLICE_MANAGER.kubernetes,
      },
    },
  };
  return holding(keyOf(cluster, service), [
    ...update(cluster, current, slice),
    ...surplus.flatMap((each) => remove(cluster, each)),
  ]);
}

/** Keeps a slice for each Service with a selector. One that is deleted comes back under another name. */
export const keepSlices: Controller = (world) =>
  world.members.flatMap((cluster) =>
    world.all(cluster, "Service").flatMap((service) => follow(world, cluster, service)),
  );
