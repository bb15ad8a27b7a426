import { type Access, HUB, type Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import { hasNoEndpoint } from "@/core/objects/clusters";
import type { Cluster } from "@/core/objects/karmada";
import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { named } from "@/core/objects/meta";
import { ExpectedError, errorOf, statusOf } from "../expected-error";
import { ApiClient } from "../kube/client";
import { type Kubeconfig, loadKubeconfig } from "../kube/kubeconfig";
import { objectPath, queryPath } from "../kube/paths";
import { ClusterIdentity } from "./cluster-identity";
import { contextOffers } from "./context-offers";
import { DirectRoute } from "./direct-route";
import { MEMBER_KINDS } from "./fleet";

export interface ConnectOptions {
  kubeconfig?: string;
  context?: string;
  /** Member names, with the context that reaches each directly. */
  members?: Record<string, string>;
  /** Members that are never contacted, and get their objects through Karmada's Works. */
  viaWorks?: string[];
  /** By default `karmada-system`, or `kube-system` on a hub that is not Karmada. */
  leaseNamespace?: string;
  /** The only namespaces to read, for credentials that cover no more. */
  namespaces?: string[];
  /** The kubectl commands are shown to other users, who do not have our kubeconfig. */
  shared?: boolean;
}

/** How each cluster is reached. It depends on flags, choices and Cluster objects alone, so no outage changes it. */
export class Routes {
  readonly hub: ApiClient;
  readonly controlPlane: string;
  /** `leaseNamespace` and `plainHub` are final only once `connect` has reached the hub. */
  leaseNamespace: string;
  plainHub = false;
  private hubKnown?: Promise<void>;
  private readonly leaseChosen: boolean;
  private readonly kubeconfig: Kubeconfig;
  private readonly hubContext?: string;
  private readonly hubIdentity: ClusterIdentity;
  private readonly direct: Map<string, DirectRoute>;
  private readonly flagged: string[];
  readonly viaWorks: readonly string[];
  readonly namespaces?: string[];
  private readonly shared: boolean;

  constructor(options: ConnectOptions) {
    this.viaWorks = options.viaWorks ?? [];
    const both = this.viaWorks.find((member) => Object.hasOwn(options.members ?? {}, member));
    if (both)
      throw new ExpectedError(`${both} is given to both --member and --via-works.`, {
        nextStep: "Keep --member if Fairlead can reach the cluster, and --via-works if it cannot.",
      });
    this.namespaces = options.namespaces;
    this.shared = options.shared === true;
    this.kubeconfig = loadKubeconfig(options.kubeconfig);
    const context = this.kubeconfig.context(options.context);
    this.hub = ApiClient.forContext(context);
    this.hubIdentity = new ClusterIdentity(this.hub);
    this.hubContext = context.name;
    this.controlPlane = context.name ?? "in-cluster";
    this.leaseNamespace = options.leaseNamespace ?? KARMADA_NAMESPACE;
    this.leaseChosen = options.leaseNamespace !== undefined;
    // A plain hub needs --member, so without that flag the hub is taken to be Karmada.
    if (!options.members) this.hubKnown = Promise.resolve();
    this.direct = new Map(
      Object.entries(options.members ?? {}).map(([member, name]) => [
        member,
        new DirectRoute(member, this.kubeconfig.context(name), this.hubIdentity),
      ]),
    );
    this.flagged = [...this.direct.keys()];
  }

  /** The members that `--member` names. One whose context was chosen still leaves with its Cluster. */
  configuredMembers = () => this.flagged;

  /** The member's context, if it was chosen in the console and has not been refused since. */
  chosenContext(member: string): string | undefined {
    const route = this.direct.get(member);
    return route?.chosen && !route.refused ? route.context : undefined;
  }

  // The kubeconfig is read again, because a user who is told of a missing route may go and add its context.
  contextOffers = (member: Cluster) => contextOffers(this.kubeconfig.reread(), member);

  /** Makes a context the member's route, once it has proved to be that member and to be of use. Contacts no other. */
  async choose(member: string, context: string, clusters: readonly Cluster[] | undefined): Promise<void> {
    const route = new DirectRoute(member, this.kubeconfig.reread().context(context), this.hubIdentity, true);
    try {
      const client = await route.connect(clusters);
      // A route that cannot read would be worse than none, for which Karmada's Works stand in.
      for (const kind of MEMBER_KINDS)
        await client.request("GET", queryPath(kind, { namespace: this.namespaces?.[0] }, { limit: "1" }));
    } catch (error) {
      route.client.close();
      throw error;
    }
    this.direct.get(member)?.client.close();
    this.direct.set(member, route);
  }

  contextOf = (cluster: string) => (cluster === HUB ? this.hubContext : this.direct.get(cluster)?.context);

  access(cluster: string, clusters: readonly Cluster[] | undefined): Access {
    const own = this.ownAccess(cluster, clusters);
    return this.shared
      ? { route: own.route, kubectlFlags: ["--context", cluster === HUB ? this.controlPlane : cluster] }
      : own;
  }

  private ownAccess(cluster: string, clusters: readonly Cluster[] | undefined): Access {
    const { explicitPath } = this.kubeconfig;
    const flags = (context: string | undefined) => [
      ...(explicitPath ? ["--kubeconfig", explicitPath] : []),
      ...(context ? ["--context", context] : []),
    ];
    // This member's context leads to another cluster, so a command with it would show the wrong objects.
    if (this.direct.get(cluster)?.refused) return { route: "context", kubectlFlags: ["--context", cluster] };
    if (cluster === HUB || this.direct.has(cluster))
      return { route: "context", kubectlFlags: flags(this.contextOf(cluster)) };
    if (this.viaWorks.includes(cluster) || hasNoEndpoint(named(clusters, cluster)))
      return { route: "none", kubectlFlags: ["--context", cluster] };
    const server = `${this.hub.target.server}/apis/cluster.karmada.io/v1alpha1/clusters/${cluster}/proxy`;
    return { route: "proxy", kubectlFlags: [...flags(this.hubContext), "--server", server] };
  }

  async connect(cluster: string, clusters: readonly Cluster[] | undefined): Promise<ApiClient> {
    if (cluster === HUB) {
      await this.recogniseHub();
      return this.hub;
    }
    const direct = this.direct.get(cluster);
    if (direct) return direct.connect(clusters);
    if (this.access(cluster, clusters).route === "none")
      throw errorOf(this.viaWorks.includes(cluster) ? leftToWorks(cluster) : noRoute(cluster));
    return this.hub.throughProxy(cluster);
  }

  /** After an outage, another cluster may answer at the same address, so its identity is checked again. */
  forgetIdentity(cluster: string): void {
    (cluster === HUB ? this.hubIdentity : this.direct.get(cluster)?.identity)?.forget();
  }

  close(): void {
    for (const client of [this.hub, ...[...this.direct.values()].map((each) => each.client)]) client.close();
  }

  private recogniseHub(): Promise<void> {
    this.hubKnown ??= this.hub
      .request("GET", `${objectPath("MultiClusterService")}?limit=1`, { timeoutMs: 10_000 })
      .then(
        () => undefined,
        (error) => {
          if (statusOf(error) === 404) {
            this.plainHub = true;
            if (!this.leaseChosen) this.leaseNamespace = "kube-system";
          } else if (statusOf(error) !== 403) {
            this.hubKnown = undefined;
            throw error;
          }
        },
      );
    return this.hubKnown;
  }
}

const leftToWorks = (cluster: string): Unknown => ({
  why: "no-route",
  message: msg("It is named in --via-works, so Fairlead does not contact it."),
  nextStep: msg("To read it, leave out --via-works {cluster}.", { cluster }),
});

const noRoute = (cluster: string): Unknown => ({
  why: "no-route",
  message: msg("It is a Pull member with no API endpoint, so Karmada's cluster proxy cannot reach it."),
  nextStep: msg("Pass --member {cluster}=CONTEXT to reach it directly.", { cluster }),
});
