import { uniq, uniqBy } from "es-toolkit";
import type { Result } from "../api/result";
import { DECLARING_KINDS, DEFAULT_KIND, serviceKindDeclaredBy } from "../fleet/service-kinds";
import { EMPTY_FORM, type ServiceForm } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { formatPath, invalid, isInvalid, type ManifestDocument, readDocuments } from "../manifests/documents";
import { unknownFields } from "../manifests/fields";
import { kindOf, parseManifest, titleOfDocument } from "../manifests/objects";
import { likeliestService } from "../mechanisms/common/likely-service";
import { formFromPasted } from "../mechanisms/paste";
import { type FleetObject, isPolicy, type Kind, POLICY_KINDS } from "../objects/kinds";
import { leftOutOf } from "./left-out";

const MAX_LENGTH = 500_000;
const NEEDED: Kind[] = [...DECLARING_KINDS, ...POLICY_KINDS];

interface Filled {
  form: ServiceForm;
  notes: Text[];
  /** The name of a pasted Service, where none has the service's own. */
  serviceName?: string;
}

/** The objects that the form reads, each with its document. */
function objectsIn(documents: ManifestDocument[]): Map<FleetObject, ManifestDocument> {
  const entries = documents.flatMap((document) => {
    const kind = kindOf(document);
    if (!kind) return [];
    const { object, fault } = parseManifest(kind, document);
    if (!NEEDED.includes(kind)) return object && kind === "Service" ? [[object, document] as const] : [];
    const [repeated] = document.repeated;
    if (repeated)
      throw invalid(
        msg("Line {line}: {field} is set twice. Keep one, or put a line of --- between two files.", {
          line: document.lineOf(repeated),
          field: formatPath(repeated),
        }),
      );
    if (fault) throw invalid(fault.reason);
    return [[object, document] as const];
  });
  return new Map(entries);
}

/** Names every pasted object that the form takes nothing from. */
function unusedNotes(unused: ManifestDocument[]): Text[] {
  const declares = (document: ManifestDocument) => serviceKindDeclaredBy(kindOf(document) ?? "") !== undefined;
  const titles = (wanted: boolean) => uniq(unused.filter((each) => declares(each) === wanted).map(titleOfDocument));
  const [services, others] = [titles(true), titles(false)];
  return [
    services.length > 0 &&
      msg("The form takes one service at a time, and leaves out {objects}.", { objects: listed(services, Infinity) }),
    others.length > 0 && msg("The form does not write {objects}.", { objects: listed(others, Infinity) }),
  ].filter((note) => note !== false);
}

function fill(text: string): Filled {
  if (text.length > MAX_LENGTH) throw invalid(msg("That is more than 500 kB. Paste one service."));
  const { documents } = readDocuments(text);
  const sources = objectsIn(documents);
  const declarations = [...sources.keys()].filter(({ kind }) => DECLARING_KINDS.includes(kind));
  const first = declarations.find(({ kind }) => kind === DEFAULT_KIND) ?? declarations[0];
  if (!first) throw invalid(msg("It holds no MultiClusterService, ServiceExport or ServiceImport."));
  // It may be the part of an object that holds the clusters.
  const fragment = documents.find(({ raw }) => !raw.kind);
  if (fragment)
    throw invalid(
      msg("Line {line}: this part has no kind. Remove it, or the line that cuts it off from its object.", {
        line: fragment.lineOf(),
      }),
    );

  const { name, namespace = "default" } = first.metadata;
  const objects = [...sources.keys()].filter(({ metadata }) => (metadata.namespace ?? namespace) === namespace);
  const rawOf = (object: FleetObject) => sources.get(object)?.raw ?? {};
  const unknownIn = (object: FleetObject) => unknownFields(object.kind, rawOf(object));
  const hasUnknownFields = (object: FleetObject) => unknownIn(object).length > 0;
  const { values, used, notes } = formFromPasted(first, { namespace, objects, hasUnknownFields });
  const services = objects.filter((object) => object.kind === "Service");
  const unshared = services.filter(
    ({ metadata }) => !declarations.some((each) => each.metadata.name === metadata.name),
  );
  const serviceName = services.some(({ metadata }) => metadata.name === name)
    ? undefined
    : (likeliestService(name, unshared) ?? (unshared.length === 1 ? unshared[0] : undefined))?.metadata.name;
  const hasPolicy = used.some(isPolicy);
  const all = [
    ...objects
      .filter(({ kind }) => kind !== "Service")
      .flatMap(unknownIn)
      .map(({ summary, advice }) => sentences(summary, advice)),
    ...notes,
    ...(first.metadata.namespace ? [] : [msg("It names no namespace, so default was taken.")]),
    ...used.flatMap((object) => leftOutOf(object, rawOf(object), name, object.kind === "ServiceImport" && !hasPolicy)),
    ...unusedNotes(documents.filter((document) => !used.some((object) => sources.get(object) === document))),
  ];
  return { form: { ...EMPTY_FORM, ...values, name, namespace }, notes: uniqBy(all, String), serviceName };
}

/** Fills the form from pasted YAML, and says what it changed or left out. */
export function formFromYaml(text: string): Result<Filled> {
  try {
    return { value: fill(text) };
  } catch (error) {
    if (!isInvalid(error)) throw error;
    return { error: { message: error.reason } };
  }
}
