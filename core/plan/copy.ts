import { copyName } from "../flow/copies";
import { isHeadless } from "../flow/usable";
import { wantedServiceOf } from "../mechanisms";
import { ANNOTATION, LABEL, SLICE_MANAGER } from "../objects/keys";
import { KINDS } from "../objects/kinds";
import type { EndpointSlice } from "../objects/kubernetes";
import { hasLabels } from "../objects/selectors";
import { ownMarks } from "./ownership";
import type { PlanContext, WireObject } from "./types";

type SliceEndpoint = EndpointSlice["endpoints"][number];

export type Copy = WireObject &
  Pick<EndpointSlice, "kind" | "addressType" | "ports"> & { endpoints: ReturnType<typeof portable>[] };

/**
 * Node names, hints for Nodes and Pod references mean something only in the provider. Hints for zones stay, because one
 * endpoint without them turns zone routing off for the whole Service.
 */
export const portable = ({
  addresses,
  conditions: { ready, serving, terminating },
  hostname,
  zone,
  hints,
}: SliceEndpoint) => ({
  addresses,
  conditions: { ready, serving, terminating },
  hostname,
  zone,
  hints: hints?.forZones.length ? { forZones: hints.forZones } : undefined,
});

export function copyOf(
  context: PlanContext,
  provider: string,
  source: EndpointSlice,
  isLocal: (address: string) => boolean,
): Copy {
  const {
    id,
    facts,
    declaration: { consumerServiceName },
  } = context.flow;
  const marks = ownMarks(context);
  const wanted = wantedServiceOf(context.flow);
  return {
    apiVersion: KINDS.EndpointSlice.apiVersion,
    kind: "EndpointSlice" as const,
    metadata: {
      name: copyName(consumerServiceName, provider, source),
      namespace: id.namespace,
      labels: {
        ...marks.labels,
        [LABEL.serviceName]: consumerServiceName,
        // Karmada collects a slice with any other value, and would echo it to every consumer.
        [LABEL.sliceManager]: SLICE_MANAGER.dispatch,
        // kube-proxy skips a slice with this label, and a headless Service may be imported under a cluster IP.
        ...(wanted && isHeadless(wanted) && LABEL.headless in source.metadata.labels ? { [LABEL.headless]: "" } : {}),
      },
      annotations: {
        ...marks.annotations,
        [ANNOTATION.provider]: provider,
        [ANNOTATION.source]: source.metadata.name,
        [ANNOTATION.syncedAt]: new Date(facts.now).toISOString(),
      },
    },
    addressType: source.addressType,
    ports: source.ports,
    endpoints: source.endpoints.filter(({ addresses }) => !addresses.some(isLocal)).map(portable),
  };
}

/** A copy that has to stay for now, without its endpoints. */
export function emptied(context: PlanContext, { metadata, addressType, ports }: EndpointSlice): Copy {
  const { id, facts } = context.flow;
  const syncedAt = { [ANNOTATION.syncedAt]: new Date(facts.now).toISOString() };
  const annotations = { ...metadata.annotations, ...ownMarks(context).annotations, ...syncedAt };
  return {
    apiVersion: KINDS.EndpointSlice.apiVersion,
    kind: "EndpointSlice",
    metadata: { name: metadata.name, namespace: id.namespace, labels: metadata.labels, annotations },
    addressType,
    ports,
    endpoints: [],
  };
}

/** The order of a list means nothing to kube-proxy, so a webhook that sorts one makes no difference. */
function sameItems(a: readonly object[], b: readonly object[]): boolean {
  const sorted = (items: readonly object[]) => items.map((item) => JSON.stringify(item)).sort();
  return a.length === b.length && (JSON.stringify(a) === JSON.stringify(b) || sorted(a).join() === sorted(b).join());
}

/** Labels and annotations that others have added are no difference, so that we never fight a webhook. */
export function isUpToDate(current: EndpointSlice, wanted: Copy): boolean {
  const { [ANNOTATION.syncedAt]: _, ...annotations } = wanted.metadata.annotations;
  return (
    hasLabels(current.metadata.labels, wanted.metadata.labels) &&
    (LABEL.headless in wanted.metadata.labels || !(LABEL.headless in current.metadata.labels)) &&
    hasLabels(current.metadata.annotations, annotations) &&
    sameItems(current.ports, wanted.ports) &&
    current.endpoints.every(({ nodeName, targetRef }) => !nodeName && !targetRef) &&
    sameItems(current.endpoints.map(portable), wanted.endpoints)
  );
}

function lines(slice: Pick<EndpointSlice, "ports" | "endpoints"> | undefined): string[] {
  return [
    ...(slice?.ports ?? []).map(({ name, port, protocol }) => `port ${name ? `${name} ` : ""}${port}/${protocol}`),
    ...(slice?.endpoints ?? []).map(
      ({ addresses, conditions }) => `${addresses[0]}${conditions.ready === false ? " (not ready)" : ""}`,
    ),
  ];
}

export function diffCopies(before: EndpointSlice | undefined, after: Copy | undefined) {
  const [old, next] = [new Set(lines(before)), new Set(lines(after))];
  return { added: [...next].filter((line) => !old.has(line)), removed: [...old].filter((line) => !next.has(line)) };
}
