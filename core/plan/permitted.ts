import type { ServiceName } from "../fleet/service-id";

const RESERVED = ["kube-*", "karmada-*"];

const matches = (pattern: string, namespace: string) =>
  new RegExp(`^${pattern.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*")}$`).test(namespace);

/** Why the engine may not act on a service, if it may not. */
export function whyNotPermitted(
  { namespace, name }: ServiceName,
  namespaces: readonly string[] | undefined,
): string | undefined {
  if (namespace === "default" && name === "kubernetes") return "The Service default/kubernetes is never synced.";
  const allowed = namespaces
    ? namespaces.some((pattern) => matches(pattern, namespace))
    : !RESERVED.some((pattern) => matches(pattern, namespace));
  return allowed ? undefined : `The namespace ${namespace} is outside --sync-namespaces.`;
}
