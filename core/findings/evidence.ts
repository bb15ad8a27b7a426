import { HUB } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { LABEL } from "../objects/keys";
import type { Kind } from "../objects/kinds";
import type { Evidence, ObjectRef } from "./finding";

export const inObject = (
  cluster: string,
  { kind, metadata }: { kind: Kind; metadata: { name: string; namespace?: string } },
  field: string,
): Evidence => ({ cluster, kind, namespace: metadata.namespace, name: metadata.name, field });

/** A policy or another object of the control plane, as a finding's culprit. */
export const onHub = (object: Parameters<typeof inObject>[1] | undefined): ObjectRef | undefined =>
  object && { cluster: HUB, kind: object.kind, namespace: object.metadata.namespace, name: object.metadata.name };

/** The object of a kind that has, or should have, the service's own name. */
export const inNamesake = ({ id }: Flow, cluster: string, kind: Kind, field: string, name = id.name): Evidence => ({
  cluster,
  kind,
  namespace: id.namespace,
  name,
  field,
});

export const inSlices = ({ id }: Flow, cluster: string, field: string, service = id.name): Evidence => ({
  cluster,
  kind: "EndpointSlice",
  namespace: id.namespace,
  selector: `${LABEL.serviceName}=${service}`,
  field,
});

export const inCluster = (name: string, field: string): Evidence => ({ cluster: HUB, kind: "Cluster", name, field });

export const inBinding = (flow: Flow, kind: string, field: string, name = flow.id.name) =>
  inNamesake(flow, HUB, "ResourceBinding", field, `${name}-${kind.toLowerCase()}`);

export const APPLIED = "status.conditions[Applied]";

/** Names a cluster, and the consumers that a fault in it affects: all of them if it is a provider, or else itself. */
export function atMember(flow: Flow, cluster: string) {
  const provides = flow.declaration.providers.includes(cluster);
  return { cluster, providers: provides ? [cluster] : undefined, consumers: provides ? undefined : [cluster] };
}
