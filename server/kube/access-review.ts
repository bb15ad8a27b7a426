import { groupOf, KINDS, type Kind } from "@/core/objects/kinds";
import type { ApiClient } from "./client";
import { resourcePath } from "./paths";

const REVIEW_TIMEOUT_MS = 8000;

interface Action {
  verb: string;
  /** `Proxy` stands for the `proxy` subresource of a Cluster. */
  kind: Kind | "Proxy";
  namespace?: string;
  name?: string;
}

/** The `resourceAttributes` of a SelfSubjectAccessReview. */
export interface Attributes {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

export function attributesOf({ verb, kind, namespace, name }: Action): Attributes {
  const { apiVersion, plural } = KINDS[kind === "Proxy" ? "Cluster" : kind];
  return {
    verb,
    group: groupOf(apiVersion),
    resource: plural,
    subresource: kind === "Proxy" ? "proxy" : undefined,
    namespace,
    name,
  };
}

/** Asks an apiserver whether the client's own user has a right. */
export async function isAllowed(
  client: ApiClient,
  resourceAttributes: Attributes,
  timeoutMs = REVIEW_TIMEOUT_MS,
): Promise<boolean> {
  const body = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview", spec: { resourceAttributes } };
  const { status } = await client.request<{ status?: { allowed?: boolean } }>(
    "POST",
    resourcePath(body.apiVersion, "selfsubjectaccessreviews"),
    { body, timeoutMs },
  );
  return status?.allowed === true;
}
