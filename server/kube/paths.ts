import { KINDS, type Kind } from "@/core/objects/kinds";

export interface Query {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  /** The apiserver may answer from the cache that feeds its watches. Such a list proves no more than a watch does. */
  fromCache?: boolean;
  /** The one namespace to list instead, for credentials that may not list all. */
  fallbackNamespace?: string;
}

export function resourcePath(apiVersion: string, plural: string, namespace?: string, name?: string): string {
  const root = apiVersion.includes("/") ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  return `${root}${namespace ? `/namespaces/${encodeURIComponent(namespace)}` : ""}/${plural}${name ? `/${encodeURIComponent(name)}` : ""}`;
}

export function objectPath(kind: Kind, namespace?: string, name?: string): string {
  const { apiVersion, plural, namespaced } = KINDS[kind];
  return resourcePath(apiVersion, plural, namespaced ? namespace : undefined, name);
}

export function queryPath(
  kind: Kind,
  { namespace, labelSelector, fieldSelector }: Query,
  parameters: Record<string, string | undefined>,
): string {
  const search = new URLSearchParams(
    Object.entries({ labelSelector, fieldSelector, ...parameters }).filter((entry): entry is [string, string] =>
      Boolean(entry[1]),
    ),
  );
  return `${objectPath(kind, namespace)}?${search}`;
}

export const byName = (name: string) => `metadata.name=${name.replace(/[\\,=]/g, "\\$&")}`;
