import { DERIVED_PREFIX, LABEL } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { labelOf, type Resource } from "./resource";

export type Part =
  | "controllers"
  | "scheduler"
  | "agent"
  | "collection"
  | "dispatch"
  | "execution"
  | "cluster-status"
  | "gate"
  | "dependencies"
  | "pods";

/** A part of Karmada that must be running for a write, and the member that it works on, if any. */
export interface Need {
  part: Part;
  cluster?: string;
}

/** Limits a switch to one service or one cluster. A field that is left out means all of them. */
export interface Scope {
  service?: ServiceName;
  cluster?: string;
}

const DERIVED = new RegExp(`^${DERIVED_PREFIX}`);

/** The service that an object belongs to. A workload belongs to the service with the same name. */
function serviceOf(object: Resource): Partial<ServiceName> {
  const { metadata, spec } = object;
  const manifest = spec?.workload?.manifests[0];
  if (manifest) return serviceOf(manifest);
  const name =
    spec?.requiredBy?.[0]?.name.replace(/-serviceimport$/, "") ??
    spec?.resource?.name ??
    labelOf(object, LABEL.serviceName) ??
    (object.kind === "Pod" ? metadata.ownerReferences?.[0]?.name : undefined) ??
    metadata.name;
  return { namespace: metadata.namespace, name: name.replace(DERIVED, "") };
}

const keyOf = (part: Part, { service, cluster }: Scope) => [part, service?.namespace, service?.name, cluster].join("/");

/** Which parts are stopped, and for what. */
export class Switches {
  private readonly stopped = new Map<string, Scope & { part: Part }>();

  stop = (part: Part, scope: Scope = {}) => void this.stopped.set(keyOf(part, scope), { part, ...scope });

  start = (part: Part, scope: Scope = {}) => void this.stopped.delete(keyOf(part, scope));

  startAll = () => this.stopped.clear();

  /** Whether the needed parts are running for this object. Without an object, whether they are running at all. */
  allow(needs: Need[], object?: Resource): boolean {
    const subject = object && serviceOf(object);
    return ![...this.stopped.values()].some(
      ({ part, cluster, service }) =>
        needs.some((need) => need.part === part && (!cluster || cluster === need.cluster)) &&
        (!service || (service.namespace === subject?.namespace && service.name === subject.name)),
    );
  }
}
