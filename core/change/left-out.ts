import { isEqual } from "es-toolkit";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { formatPath } from "../manifests/documents";
import { anyOf, fieldsOutside, SERVER_METADATA, type Shape, unknownFields } from "../manifests/fields";
import { ANNOTATION } from "../objects/keys";
import { type FleetObject, isPolicy, type Kind } from "../objects/kinds";

// What the form does not keep of an object that it took values from.

const affinity = anyOf("affinityName clusterNames exclude labelSelector fieldSelector");
const policy: Shape = {
  resourceSelectors: true,
  placement: { clusterAffinity: affinity, clusterAffinities: affinity, spreadConstraints: true },
};

/** The fields of `spec` that the form keeps, or has a note of its own about. */
const TAKEN: Partial<Record<Kind, Shape>> = {
  MultiClusterService: anyOf(
    "types providerClusters consumerClusters serviceProvisionClusters serviceConsumptionClusters range",
  ),
  ServiceImport: { type: true },
  PropagationPolicy: policy,
  ClusterPropagationPolicy: policy,
};

/** What Karmada fills in, and would fill in again. */
const DEFAULTS: Record<string, unknown> = {
  "spec.priority": 0,
  "spec.preemption": "Never",
  "spec.conflictResolution": "Abort",
  "spec.schedulerName": "default-scheduler",
};

const BOOKKEEPING = /karmada\.io\/(permanent-id|name|namespace|managed|[\w-]+-controller)$/;

const selectorsOf = (object: FleetObject) => (isPolicy(object) ? object.spec.resourceSelectors : []);

function fieldsLeft(object: FleetObject, raw: object): string[] {
  const metadata = { ...SERVER_METADATA, ...anyOf("name namespace labels annotations finalizers") };
  const shape: Shape = { ...anyOf("apiVersion kind status"), metadata, spec: TAKEN[object.kind] ?? {} };
  const unknown = unknownFields(object.kind, raw).map(({ path }) => formatPath(path));
  const selected = selectorsOf(object);
  const defaults: typeof DEFAULTS = {
    ...DEFAULTS,
    "spec.propagateDeps": selected.some(({ kind }) => kind === "ServiceImport"),
  };
  return fieldsOutside(shape, raw)
    .map(({ path, value }) => ({ field: formatPath(path), value }))
    .filter(
      ({ field, value }) =>
        !unknown.includes(field) && ![null, [], {}, defaults[field]].some((each) => isEqual(each, value)),
    )
    .map(({ field }) => field);
}

function keysLeft({ metadata }: FleetObject, consumersTaken: boolean): string[] {
  const taken: string[] = [ANNOTATION.sync, ...(consumersTaken ? [ANNOTATION.consumers] : [])];
  const keys =
    "annotations" in metadata
      ? [...Object.keys({ ...metadata.labels, ...metadata.annotations }), ...metadata.finalizers]
      : [];
  return keys.filter((key) => !BOOKKEEPING.test(key) && !taken.includes(key));
}

/** The form's policies place the export and the import alone. */
function othersPlaced(object: FleetObject, name: string): Text[] {
  const selectors = selectorsOf(object);
  return selectors
    .filter(
      (selector) => selector.name !== name || !["ServiceExport", "ServiceImport", "Service"].includes(selector.kind),
    )
    .map(({ kind, name }) => (name ? `${kind} ${name}` : msg("other {kind} objects", { kind })));
}

/** `name` is the service's. `consumersTaken` says that the import's annotation gave the consumers. */
export function leftOutOf(object: FleetObject, raw: object, name: string, consumersTaken: boolean): Text[] {
  const title = `${object.kind} ${object.metadata.name}`;
  const [fields, keys, others] = [
    fieldsLeft(object, raw),
    keysLeft(object, consumersTaken),
    othersPlaced(object, name),
  ];
  return [
    fields.length > 0 &&
      msg("Left out of the {object}: {fields}.", { object: title, fields: listed(fields, Infinity) }),
    fields.includes("spec.ports") && msg("The form takes the ports from the control plane's Service."),
    keys.length > 0 &&
      msg("These labels, annotations and finalizers of the {object} are left out: {keys}.", {
        object: title,
        keys: listed(keys, Infinity),
      }),
    others.length > 0 &&
      msg("The {object} also places {others}, which the form's policy will not.", {
        object: title,
        others: listed(others, Infinity),
      }),
  ].filter((note) => note !== false);
}
