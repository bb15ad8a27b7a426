import { uniqBy } from "es-toolkit";
import type { Result } from "../api/result";
import { DECLARING_KINDS, DEFAULT_KIND } from "../fleet/service-kinds";
import { invalid, objectsAmong, readDocuments } from "../form/pasted-yaml";
import { EMPTY_FORM, type ServiceForm } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { formFromPasted } from "../mechanisms/paste";

function fill(text: string): { form: ServiceForm; notes: Text[] } {
  const documents = readDocuments(text);
  const objects = objectsAmong(documents, [...DECLARING_KINDS, "PropagationPolicy", "ClusterPropagationPolicy"]);
  const declarations = objects.filter(({ kind }) => DECLARING_KINDS.includes(kind));
  const first = declarations.find(({ kind }) => kind === DEFAULT_KIND) ?? declarations[0];
  if (!first) throw invalid(msg("It holds no MultiClusterService, ServiceExport or ServiceImport."));
  const { name, namespace } = first.metadata;
  const notes: Text[] = namespace ? [] : [msg("It names no namespace, so default was taken.")];
  if (declarations.some(({ metadata }) => metadata.name !== name))
    notes.push(msg("It declares several services. Only {name} was taken.", { name }));
  const kept = {
    ...("labels" in first.metadata ? first.metadata.labels : {}),
    ...("annotations" in first.metadata ? first.metadata.annotations : {}),
  };
  const dropped = Object.keys(kept).filter((key) => !/(karmada\.io|fairlead\.dev)\//.test(key));
  if (dropped.length > 0)
    notes.push(msg("The form leaves out these labels and annotations: {keys}.", { keys: listed(dropped) }));
  const values = formFromPasted(first, objects, documents, notes);
  return {
    form: { ...EMPTY_FORM, ...values, name, namespace: namespace ?? "default" },
    notes: uniqBy(notes, String),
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
