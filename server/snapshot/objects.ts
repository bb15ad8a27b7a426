import { type FleetObject, groupOf, isKind, KINDS, type Kind } from "@/core/objects/kinds";
import { fileProblem, type ParsedDocument, parseDocuments } from "./documents";

export interface Dump {
  objects: FleetObject[];
  /** Kinds that have an object, or a typed list even if it is empty. */
  kinds: Set<Kind>;
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The API group must match too: Knative also has a kind Service, and Cluster API a kind Cluster. */
function kindOf(kind: unknown, apiVersion: unknown): Kind | undefined {
  return isKind(kind) && (typeof apiVersion !== "string" || groupOf(apiVersion) === groupOf(KINDS[kind].apiVersion))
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

function collect(
  file: string,
  document: ParsedDocument,
  value: unknown,
  path: (string | number)[],
  dump: Dump,
  implied?: Kind,
): void {
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) collect(file, document, item, [...path, index], dump, implied);
  if (!isFields(value)) return;
  // kubectl writes keys in alphabetical order, so YAML that was cut short parses, and has lost its `kind`.
  if (value.kind === undefined && !implied && typeof value.apiVersion === "string") {
    throw fileProblem(
      file,
      document.lastLine || document.lineOf(path),
      `the file is cut short: ${"items" in value ? "its list" : "an object"} has no kind`,
    );
  }
  if (typeof value.kind === "string" && value.kind.endsWith("List") && "items" in value) {
    const itemKind = kindOf(value.kind.slice(0, -"List".length), value.apiVersion);
    if (itemKind) dump.kinds.add(itemKind);
    collect(file, document, value.items, [...path, "items"], dump, itemKind);
    return;
  }
  const kind = value.kind === undefined ? implied : kindOf(value.kind, value.apiVersion);
  const meant = misspelledKind(value.kind);
  if (meant) throw fileProblem(file, document.lineOf(path), `the kind "${value.kind}" should be spelled ${meant}`);
  if (!kind) return;
  const { data, error } = KINDS[kind].schema.safeParse({ ...value, kind });
  if (error) {
    const [issue] = error.issues;
    const cut = issue?.path.length === 1 && issue.message.endsWith("undefined") ? ", so the file may be cut short" : "";
    throw fileProblem(
      file,
      document.lineOf(path),
      `this ${kind} is not valid at ${issue?.path.join(".")} (${issue?.message})${cut}`,
    );
  }
  const impossible = impossibleField(data);
  if (impossible)
    throw fileProblem(
      file,
      document.lineOf(path),
      `this ${kind} has the ${impossible}, which Kubernetes does not allow`,
    );
  // A manifest that was never applied names no namespace.
  if (KINDS[kind].namespaced) data.metadata.namespace ||= "default";
  dump.objects.push(data);
  dump.kinds.add(kind);
}

/** Adds the objects in a file to the dump. Whatever else the file holds is skipped. */
export function readObjects(file: string, text: string, dump: Dump): void {
  for (const document of parseDocuments(file, text)) collect(file, document, document.value, [], dump);
}
