import { msg, type Text } from "../language/text";
import type { ServiceName } from "../objects/meta";
import { memo } from "../util/memo";

const RESERVED = ["kube-*", "karmada-*"];

const compile = memo(
  (patterns: readonly string[]) =>
    new RegExp(`^(${patterns.map((pattern) => pattern.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*")).join("|")})$`),
);

/** Why the engine may not act on a service, if it may not. */
export function whyNotPermitted(
  { namespace, name }: ServiceName,
  namespaces: readonly string[] | undefined,
): Text | undefined {
  if (namespace === "default" && name === "kubernetes") return msg("The Service default/kubernetes is never synced.");
  const allowed = namespaces ? compile(namespaces).test(namespace) : !compile(RESERVED).test(namespace);
  return allowed ? undefined : msg("The namespace {namespace} is outside --sync-namespaces.", { namespace });
}
