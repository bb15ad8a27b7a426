import { structuredPatch } from "diff";
import { stringify } from "yaml";
import { ANNOTATION } from "@/core/objects/keys";

/** Kubernetes reads YAML 1.1, in which a bare `no` or `on` is a boolean. */
export const toYaml = (value: unknown) =>
  stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });

export interface RawObject {
  metadata: { uid?: string; resourceVersion?: string; annotations?: Record<string, string>; [field: string]: unknown };
  status?: unknown;
}

/** An object's YAML without its status and the metadata that the apiserver manages. */
function authored({ metadata, status: _status, ...rest }: RawObject): string {
  const { [ANNOTATION.lastApplied]: _applied, ...annotations } = metadata.annotations ?? {};
  const { name, namespace, labels } = metadata;
  const { apiVersion, kind, ...content } = rest as Record<string, unknown>;
  return toYaml({
    apiVersion,
    kind,
    metadata: { name, namespace, labels, annotations: Object.keys(annotations).length > 0 ? annotations : undefined },
    ...content,
  });
}

export function diffLines(before: string, after: string): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 4 });
  return hunks.flatMap(({ lines }, index) => (index > 0 ? [" ...", ...lines] : lines));
}

export const diffObjects = (before: RawObject | undefined, after: RawObject) =>
  diffLines(before ? authored(before) : "", authored(after));
