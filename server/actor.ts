import type { Kind } from "@/core/objects/kinds";
import { ignoreExpected } from "./expected-error";
import type { ConnectedFleet } from "./fleet/connected-fleet";
import type { ApiClient } from "./kube/client";

/** Who asked for a write, and the control plane as they reach it. */
export interface Actor {
  name: string;
  hub: ApiClient;
  /** Is told of each write that was made for them. */
  wrote?(write: OwnWrite): void;
}

/** An actor who may write in members too. */
export interface MemberActor extends Actor {
  /** True for a user who signed in. Even a write in a member cluster is then made with their token. */
  ownRights: boolean;
}

export const memberClient = async (fleet: ConnectedFleet, { hub, ownRights }: MemberActor, member: string) =>
  ownRights ? hub.throughProxy(member) : fleet.connect(member);

export interface OwnWrite {
  verb: "create" | "patch" | "delete";
  kind: Kind;
  /** As the write left the object, or as a deletion found it. */
  metadata: { name: string; namespace?: string; uid?: string; resourceVersion?: string };
  /** Set for a write in a member. */
  member?: string;
}

/** Whoever runs Fairlead, with the rights of its kubeconfig. */
export const operatorOf = ({ routes }: ConnectedFleet): Actor => ({ name: "operator", hub: routes.hub });

/** The user that the control plane takes a client for, as in its audit log. Kubernetes before 1.28 does not tell. */
export async function userOf(hub: ApiClient): Promise<string | undefined> {
  const body = { apiVersion: "authentication.k8s.io/v1", kind: "SelfSubjectReview" };
  const review = await hub
    .request<{ status?: { userInfo?: { username?: string } } }>("POST", `/apis/${body.apiVersion}/selfsubjectreviews`, {
      body,
    })
    .catch(ignoreExpected);
  return review?.status?.userInfo?.username;
}
