import { ExpectedError, statusOf } from "../expected-error";
import type { ApiClient } from "../kube/client";

const TIMEOUT_MS = 5000;

interface User {
  username?: string;
  groups?: string[];
}

interface Review {
  status?: { userInfo?: User; user?: User; authenticated?: boolean };
}

async function review(client: ApiClient, kind: string, spec?: object): Promise<Review["status"]> {
  const apiVersion = "authentication.k8s.io/v1";
  const path = `/apis/${apiVersion}/${kind.toLowerCase()}s`;
  return (await client.request<Review>("POST", path, { body: { apiVersion, kind, spec }, timeoutMs: TIMEOUT_MS }))
    .status;
}

/** Kubernetes before 1.28 has no SelfSubjectReview, so Fairlead sends a TokenReview with its own credentials. */
async function byTokenReview(hub: ApiClient, token: string): Promise<User | undefined> {
  const status = await review(hub, "TokenReview", { token }).catch((error) => {
    if (statusOf(error) !== 403) throw error;
    throw new ExpectedError(
      "The control plane answers no SelfSubjectReview, so Fairlead's own user needs the right to create tokenreviews.",
      { cause: error },
    );
  });
  return status?.authenticated ? status.user : undefined;
}

/** The name of the token's user, or undefined if the control plane rejects the token or treats it as anonymous. */
export async function nameOf(hub: ApiClient, token: string): Promise<string | undefined> {
  const user = await review(hub.withToken(token), "SelfSubjectReview").then(
    (status) => status?.userInfo,
    (error) => {
      if (statusOf(error) === 401) return undefined;
      // An apiserver authorises a request before it routes it, so most users get 403, not 404, for an API that it lacks.
      if (statusOf(error) === 403 || statusOf(error) === 404) return byTokenReview(hub, token);
      throw error;
    },
  );
  const anonymous = user?.username === "system:anonymous" || user?.groups?.includes("system:unauthenticated");
  return (!anonymous && user?.username) || undefined;
}
