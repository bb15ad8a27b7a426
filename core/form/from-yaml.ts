import { LineCounter, parseAllDocuments } from "yaml";
import type { Result } from "../api/result";
import { consumersNamedBy } from "../flow/plain-declaration";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import { type FleetObject, isKind, KINDS, type Kind, type ObjectOf } from "../objects/kinds";
import { uniqueBy } from "../util/collections";
import { clustersFrom, EMPTY_FORM, type ServiceForm } from "./service-form";

const MAX_LENGTH = 500_000;
const READ: Kind[] = ["MultiClusterService", "ServiceExport", "ServiceImport", "PropagationPolicy"];
const MCS_FIELDS = [
  "types",
  "providerClusters",
  "consumerClusters",
  "serviceProvisionClusters",
  "serviceConsumptionClusters",
  "range",
  "ports",
];

type Raw = { kind?: unknown; items?: unknown; spec?: object };

const invalid = (reason: Text) => Object.assign(new Error(String(reason)), { reason });

function readDocuments(pasted: string): Raw[] {
  if (pasted.length > MAX_LENGTH) throw invalid(msg`That is more than 500 kB. Paste one service.`);
  // Text from a ticket or a chat comes fenced, and with spaces that do not break.
  const text = pasted
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```.*/gm, "")
    .replaceAll("\u00a0", " ");
  const lineCounter = new LineCounter();
  return parseAllDocuments(text, { lineCounter, prettyErrors: false }).flatMap((document) => {
    const tab = /^ *\t/m.exec(text);
    const [error] = document.errors;
    if (error)
      throw invalid(
        msg`Line ${lineCounter.linePos(tab?.index ?? error.pos[0]).line}: ${tab ? msg`it is indented with a tab, and YAML needs spaces` : error.message}.`,
      );
    const value: Raw | null = document.toJS({ maxAliasCount: 20 });
    return Array.isArray(value?.items) ? value.items : (value ?? []);
  });
}

function parse(raw: Raw): FleetObject[] {
  if (!isKind(raw?.kind) || !READ.includes(raw.kind)) return [];
  const { data, error } = KINDS[raw.kind].schema.safeParse(raw);
  if (!data)
    throw invalid(
      msg`The ${raw.kind} is not valid at ${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}.`,
    );
  return [data];
}

function fromMultiClusterService(
  { metadata, spec }: ObjectOf<"MultiClusterService">,
  written: object,
  notes: Text[],
): Partial<ServiceForm> {
  const unknown = Object.keys(written).filter((field) => !MCS_FIELDS.includes(field));
  // A misspelled list would read as every cluster.
  if (unknown.length > 0) throw invalid(msg`A MultiClusterService has no field spec.${unknown[0]}.`);
  const goals = spec.types.filter((type) => type === "CrossCluster" || type === "LoadBalancer");
  if (goals.length !== spec.types.length)
    throw invalid(msg`spec.types must be CrossCluster or LoadBalancer, and not ${listed(spec.types)}.`);
  if (goals.length !== 1) notes.push(msg`spec.types must name one type, so CrossCluster was taken.`);
  const pick = (current: { name: string }[], ...old: string[][]) => {
    const converted = current.length === 0 ? old.find((names) => names.length > 0) : undefined;
    if (converted) notes.push(msg`The old cluster fields, which Karmada ignores, were converted.`);
    return clustersFrom(converted ?? current.map(({ name }) => name));
  };
  if (spec.ports.length > 0) notes.push(msg`spec.ports was left out: the ports come from the Service.`);
  return {
    goal: goals.join() === "LoadBalancer" ? "load-balancer" : "cross-cluster",
    providers: pick(spec.providerClusters, spec.serviceProvisionClusters, spec.range.clusterNames),
    consumers: pick(spec.consumerClusters, spec.serviceConsumptionClusters),
    sync: metadata.annotations[ANNOTATION.sync] === "true",
  };
}

function fill(text: string): { form: ServiceForm; notes: Text[] } {
  const documents = readDocuments(text);
  const objects = documents.flatMap(parse);
  const declarations = objects.filter(({ kind }) => kind !== "PropagationPolicy");
  const first = declarations.find(({ kind }) => kind === "MultiClusterService") ?? declarations[0];
  if (!first) throw invalid(msg`It holds no MultiClusterService, ServiceExport or ServiceImport.`);
  const { name, namespace } = first.metadata;
  const notes: Text[] = namespace ? [] : [msg`It names no namespace, so default was taken.`];
  if (declarations.some(({ metadata }) => metadata.name !== name))
    notes.push(msg`It declares several services. Only ${name} was taken.`);
  const kept = {
    ...("labels" in first.metadata ? first.metadata.labels : {}),
    ...("annotations" in first.metadata ? first.metadata.annotations : {}),
  };
  const dropped = Object.keys(kept).filter((key) => !/(karmada\.io|fairlead\.dev)\//.test(key));
  if (dropped.length > 0) notes.push(msg`The form has no place for ${listed(dropped)}.`);
  const placementOf = (kind: string) => {
    const policy = objects.find(
      (object) =>
        object.kind === "PropagationPolicy" &&
        object.spec.resourceSelectors.some((selector) => selector.kind === kind && (selector.name ?? name) === name),
    );
    const affinity = policy?.kind === "PropagationPolicy" ? policy.spec.placement.clusterAffinity : undefined;
    return !policy || affinity?.labelSelector || affinity?.exclude.length ? [] : clustersFrom(affinity?.clusterNames);
  };
  const serviceImport = objects.find((object) => object.kind === "ServiceImport");
  const values: Partial<ServiceForm> =
    first.kind === "MultiClusterService"
      ? fromMultiClusterService(first, documents.find((raw) => raw?.kind === first.kind)?.spec ?? {}, notes)
      : {
          goal: "import",
          providers: placementOf("ServiceExport"),
          consumers:
            consumersNamedBy(serviceImport).length > 0 ? consumersNamedBy(serviceImport) : placementOf("ServiceImport"),
          sync: serviceImport?.metadata.annotations[ANNOTATION.sync] === "true",
          headless: serviceImport?.spec.type === "Headless" || undefined,
        };
  return {
    form: { ...EMPTY_FORM, ...values, name, namespace: namespace ?? "default" },
    notes: uniqueBy(notes, String),
  };
}

/** Fills the form from pasted YAML, and says what it changed or left out. */
export function formFromYaml(text: string): Result<{ form: ServiceForm; notes: Text[] }> {
  try {
    return { value: fill(text) };
  } catch (error) {
    return { error: { message: (error as { reason?: Text }).reason ?? (error as Error).message } };
  }
}
