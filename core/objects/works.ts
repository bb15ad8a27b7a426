import type { Manifest, ResourceBinding, Work } from "./karmada";
import { EXECUTION_PREFIX, LABEL } from "./keys";
import { refersToKnownKind } from "./kinds";
import { conditionOf } from "./meta";

const NAME_ALPHABET = "bcdfghjklmnpqrstvwxz2456789";

const UTF8 = new TextEncoder();

function fnv1a(input: string): number {
  let hash = 0x811c9dc5;
  for (const byte of UTF8.encode(input)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

/** A short hash that is safe in names, encoded as Karmada encodes its own. */
export const nameHash = (input: string) =>
  [...String(fnv1a(input))].map((digit) => NAME_ALPHABET[digit.charCodeAt(0) % NAME_ALPHABET.length]).join("");

/** The name under which Karmada looks for the Work of an object, to restore it or take it over. */
export const workName = (kind: string, namespace: string, name: string) =>
  `${name}-${nameHash(`${namespace}-${name}-${kind}`.toLowerCase())}`;

export const executionNamespace = (cluster: string) => EXECUTION_PREFIX + cluster;

export const clusterOfExecutionNamespace = (namespace: string) => namespace.slice(EXECUTION_PREFIX.length);

export const clusterOfWork = (work: Work) => clusterOfExecutionNamespace(work.metadata.namespace ?? "");

export const isSuspended = (work: Work) =>
  work.spec.suspendDispatching === true || work.metadata.labels[LABEL.instruction] === "suppressed";

export const manifestOf = <K extends Manifest["kind"]>(work: Work, kind: K) =>
  work.spec.workload.manifests.find((manifest): manifest is Extract<Manifest, { kind: K }> => manifest.kind === kind);

/** Karmada's message, when it tried to apply the Work and could not. */
export function applyFailure(work: Work | undefined): string | undefined {
  const applied = conditionOf(work, "Applied");
  return applied?.status === "False" ? (applied.message ?? applied.reason ?? "no reason given") : undefined;
}

/** Karmada's message, when its scheduler found no place for the binding. */
export function scheduleFailure(binding: ResourceBinding | undefined): string | undefined {
  const scheduled = conditionOf(binding, "Scheduled");
  return scheduled?.status === "False" ? scheduled.message : undefined;
}

/** Where a binding sends its object, by its own placement or as another's dependency. */
export const targetsOf = (binding: ResourceBinding | undefined): string[] =>
  binding
    ? [...binding.spec.clusters, ...binding.spec.requiredBy.flatMap(({ clusters }) => clusters)].map(({ name }) => name)
    : [];

export const binds = ({ spec: { resource } }: ResourceBinding, object: { kind: string; metadata: { name: string } }) =>
  resource.kind === object.kind && resource.name === object.metadata.name && refersToKnownKind(resource);
