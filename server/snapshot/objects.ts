import { TRAFFIC_REASON } from "@/core/objects/keys";
import { type FleetObject, isKind, KINDS, type Kind, refersToKnownKind, schemaOf } from "@/core/objects/kinds";
import { compactWithoutLoss } from "../fleet/compact";
import type { Source } from "./source";

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The API group must match too: Knative also has a kind Service, and Cluster API a kind Cluster. */
export function kindOf(kind: unknown, apiVersion: unknown): Kind | undefined {
  return isKind(kind) &&
    refersToKnownKind({ kind, apiVersion: typeof apiVersion === "string" ? apiVersion : undefined })
    ? kind
    : undefined;
}

/**
 * Finds a name that no apiserver accepts, which means that the file was edited. Such an object would match no service,
 * and so seem to be missing.
 */
function impossibleField({ metadata: { name, namespace } }: FleetObject): string | undefined {
  if (!/^[a-z0-9][-a-z0-9.]*$/.test(name)) return `name "${name}"`;
  return namespace && !/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(namespace) ? `namespace "${namespace}"` : undefined;
}

const misspelledKind = (kind: unknown) =>
  typeof kind === "string" &&
  !isKind(kind) &&
  Object.keys(KINDS).find((known) => known.toLowerCase() === kind.normalize("NFKC").replace(/\W/g, "").toLowerCase());

/** Validates and trims the object at an offset. It is undefined if Fairlead does not read its kind. */
export function readObject(source: Source, offset: number, value: Fields, implied?: Kind): FleetObject | undefined {
  const meant = misspelledKind(value.kind);
  if (meant) throw source.problemAt(offset, `the kind "${value.kind}" should be spelled ${meant}`);
  const named = value.kind === undefined ? implied : kindOf(value.kind, value.apiVersion);
  if (!named) return undefined;
  const kind = named === "Event" && value.reason === TRAFFIC_REASON ? "TrafficEvent" : named;
  const { data, error } = schemaOf(kind).safeParse({ ...value, kind });
  if (error) {
    const [issue] = error.issues;
    const cut = issue?.path.length === 1 && issue.message.endsWith("undefined") ? ", so the file may be cut short" : "";
    throw source.problemAt(offset, `this ${kind} is not valid at ${issue?.path.join(".")} (${issue?.message})${cut}`);
  }
  const impossible = impossibleField(data);
  if (impossible) throw source.problemAt(offset, `this ${kind} has the ${impossible}, which Kubernetes does not allow`);
  // A manifest that was never applied names no namespace.
  if (KINDS[kind].namespaced) data.metadata.namespace ||= "default";
  return compactWithoutLoss(data);
}
