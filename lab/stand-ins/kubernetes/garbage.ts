import type { Kind } from "@/core/objects/kinds";
import { HUB } from "../world";
import { type Controller, remove } from "../writes";

const OWNED: Kind[] = ["ResourceBinding", "Work", "Pod", "EndpointSlice"];
const OWNERS: Kind[] = [
  "Service",
  "EndpointSlice",
  "Deployment",
  "StatefulSet",
  "ServiceExport",
  "ServiceImport",
  "Namespace",
];

/** Deletes what has lost its owner, as the kube-controller-manager of each cluster does. Karmada has no part in it. */
export const collectGarbage: Controller = (world) =>
  [HUB, ...world.members].flatMap((cluster) =>
    OWNED.flatMap((kind) => world.all(cluster, kind))
      .filter(({ metadata: { namespace, ownerReferences: [owner] = [] } }) => {
        if (!owner || !OWNERS.includes(owner.kind)) return false;
        const scope = owner.kind === "Namespace" ? undefined : namespace;
        return world.get(cluster, owner.kind, scope, owner.name)?.metadata.uid !== owner.uid;
      })
      .flatMap((object) => remove(cluster, object)),
  );
