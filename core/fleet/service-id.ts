import type { ServiceName } from "../objects/meta";
import { DEFAULT_KIND, type ServiceKind } from "./service-kinds";

/** An export with its import is one service, of kind ServiceImport. */
export interface ServiceId extends ServiceName {
  kind: ServiceKind;
}

export const serviceKey = ({ kind, namespace, name }: ServiceId) => `${namespace}/${name}/${kind}`;

export function parseServiceKey(key: string): ServiceId {
  const [namespace = "", name = "", kind] = key.split("/");
  return { namespace, name, kind: kind as ServiceKind };
}

/** The path of a service's page, which is also its path under `/api/v1`. */
export function servicePath({ kind, namespace, name }: ServiceName & { kind?: ServiceKind }, suffix = ""): string {
  const path = `/services/${encodeURIComponent(namespace)}/${encodeURIComponent(name)}${suffix}`;
  return kind && kind !== DEFAULT_KIND ? `${path}?kind=${kind}` : path;
}
