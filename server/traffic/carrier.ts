import { HUB } from "@/core/fleet/reader";
import { hasNoRoute, registeredClusters } from "@/core/flow/members";
import type { Flow } from "@/core/flow/types";
import { msg, type Text } from "@/core/language/text";
import { hasNoEndpoint, isKnownNotReady } from "@/core/objects/clusters";
import { named } from "@/core/objects/meta";
import { executionNamespace } from "@/core/objects/works";
import { describeAction, describeLack, forbidden, type Right } from "../access/rights";
import { type Actor, type MemberActor, memberClient } from "../actor";
import { ExpectedError } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { attributesOf, isAllowed } from "../kube/access-review";
import type { ApiClient } from "../kube/client";

/** Who asked for a test. */
export interface Caller extends MemberActor {
  /** Their name in the result. */
  recordedAs: string;
}

/** The object that takes a test to a consumer, and where it is written: a Pod in the member, or a Work on the hub. */
export interface Carrier {
  kind: "Pod" | "Work";
  cluster: string;
  namespace: string;
  client: ApiClient;
}

export const workCarrier = ({ hub }: Actor, member: string): Carrier => ({
  kind: "Work",
  cluster: HUB,
  namespace: executionNamespace(member),
  client: hub,
});

export async function carrierTo(fleet: ConnectedFleet, caller: Caller, flow: Flow, cluster: string): Promise<Carrier> {
  const record = named(registeredClusters(flow), cluster);
  if (hasNoRoute(flow, cluster) || (caller.ownRights && hasNoEndpoint(record))) {
    if (isKnownNotReady(record))
      throw new ExpectedError(msg("{cluster} is not ready, so Karmada would deliver no Pod to it.", { cluster }));
    return workCarrier(caller, cluster);
  }
  if (caller.ownRights && !record)
    throw new ExpectedError(msg("Only Karmada's cluster proxy can act as you in {cluster}.", { cluster }), {
      nextStep: msg("Run `fairlead probe` with a kubeconfig of your own."),
    });
  const client = await memberClient(fleet, caller, cluster);
  return { kind: "Pod", cluster, namespace: flow.id.namespace, client };
}

const VERBS = ["create", "get", "delete"] as const;

export async function firstLacked(client: ApiClient, rights: Right[]): Promise<Right | undefined> {
  const answers = await Promise.all(rights.map((right) => isAllowed(client, attributesOf(right))));
  return rights[answers.indexOf(false)];
}

const ROLE_HINT: Text = msg("Ask an administrator to grant it. The roles are in deploy/rbac/probe-*.yaml.");

/** All three are checked first, as a Pod that could be created and not removed would stay. */
export async function demandRights({ hub }: Caller, { kind, cluster, namespace, client }: Carrier): Promise<void> {
  const own = VERBS.map((verb) => ({ verb, kind, namespace }));
  const ofProxy = client.target.viaProxy ? VERBS.map((verb): Right => ({ verb, kind: "Proxy", name: cluster })) : [];
  const onHub = await firstLacked(hub, cluster === HUB ? own : ofProxy);
  if (onHub) throw forbidden(describeLack(onHub), ROLE_HINT);
  const inMember = cluster !== HUB && (await firstLacked(client, own));
  if (inMember)
    throw forbidden(
      msg("You lack the right to {action} in {namespace} of {cluster}.", {
        action: describeAction(inMember),
        namespace,
        cluster,
      }),
      ROLE_HINT,
    );
}
