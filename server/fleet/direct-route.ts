import { memberFlag } from "@/core/fleet/member-flag";
import { msg, type Text } from "@/core/language/text";
import type { Cluster } from "@/core/objects/karmada";
import { named } from "@/core/objects/meta";
import { ExpectedError, ignoreExpected } from "../expected-error";
import { ApiClient } from "../kube/client";
import type { KubeContext } from "../kube/kubeconfig";
import { ClusterIdentity } from "./cluster-identity";

type Clusters = readonly Cluster[] | undefined;

/**
 * A member's own context. One from `--member` is believed unless it proves to be another cluster. One that was `chosen`
 * in the console must prove to be the member, because a wrong click would send the engine's writes elsewhere.
 */
export class DirectRoute {
  readonly context: string;
  readonly client: ApiClient;
  readonly identity: ClusterIdentity;
  /** Whether the last check of its identity failed. */
  refused = false;
  /** The member's UID, once the control plane has shown another. Asking again would hang each write in its outage. */
  private distinctUid?: string;

  constructor(
    private readonly member: string,
    context: KubeContext,
    private readonly hub: ClusterIdentity,
    readonly chosen = false,
  ) {
    this.context = context.name ?? "";
    this.client = ApiClient.forContext(context, member);
    this.identity = new ClusterIdentity(this.client);
  }

  async connect(clusters: Clusters): Promise<ApiClient> {
    const uid = await this.identity.uid();
    const problem = (await this.mistakenFor(uid, clusters)) ?? (this.chosen ? this.unproven(uid, clusters) : undefined);
    this.refused = problem !== undefined;
    if (problem) throw problem;
    return this.client;
  }

  private async mistakenFor(uid: string | undefined, clusters: Clusters): Promise<ExpectedError | undefined> {
    if (!uid) return undefined;
    const { member: cluster, context } = this;
    const actual = clusters?.find(({ spec }) => spec.id === uid)?.metadata.name;
    // A small installation may join the control plane's own cluster as a member; its Cluster then has this id.
    if (actual === cluster) return undefined;
    if (actual)
      return this.refusal(
        msg("The context {context} is not {cluster}: it is really {actual}.", { context, cluster, actual }),
      );
    if (uid === this.distinctUid) return undefined;
    const hubUid = await this.hub.uid().catch(ignoreExpected);
    if (uid !== hubUid) {
      if (hubUid) this.distinctUid = uid;
      return undefined;
    }
    return this.refusal(
      msg("The context {context} is not {cluster}: it is really the control plane.", { context, cluster }),
    );
  }

  private unproven(uid: string | undefined, clusters: Clusters): ExpectedError | undefined {
    const { member: cluster, context } = this;
    const id = named(clusters, cluster)?.spec.id;
    if (uid && uid === id) return undefined;
    if (uid && id)
      return this.refusal(
        msg("The context {context} is not {cluster}: its kube-system has the UID {uid}, and Karmada expects {id}.", {
          context,
          cluster,
          uid,
          id,
        }),
      );
    return this.refusal(
      id
        ? msg("The context {context} cannot be checked: its user may not get the namespace kube-system.", { context })
        : msg("The context {context} cannot be checked: Karmada has no spec.id for {cluster}.", { context, cluster }),
      msg("If you are sure of it, start Fairlead with `{flag}`.", { flag: memberFlag(cluster, context) }),
    );
  }

  private refusal(message: Text, nextStep?: Text): ExpectedError {
    const { member: cluster, context } = this;
    const correct = this.chosen
      ? msg("Choose another context.")
      : msg("Correct --member {cluster}={context}.", { cluster, context });
    return new ExpectedError(message, { why: "wrong-cluster", nextStep: nextStep ?? correct });
  }
}
