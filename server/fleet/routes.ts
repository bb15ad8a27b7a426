import { type Access, HUB, type Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { Cluster } from "@/core/objects/karmada";
import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { named } from "@/core/objects/meta";
import { getOrCreate } from "@/core/util/collections";
import { ApiClient } from "../kube/client";
import { type Kubeconfig, loadKubeconfig } from "../kube/kubeconfig";
import { objectPath } from "../kube/paths";
import { ignoreProblem, Problem, problemOf, statusOf } from "../problem";

export interface ConnectOptions {
  kubeconfig?: string;
  context?: string;
  /** Member names, with the context that reaches each directly. */
  members?: Record<string, string>;
  /** By default `karmada-system`, or `kube-system` on a hub that is not Karmada. */
  leaseNamespace?: string;
  /** The only namespaces to read, for credentials that cover no more. */
  namespaces?: string[];
  /** The kubectl commands are shown to other users, who do not have our kubeconfig. */
  shared?: boolean;
}

/** How each cluster is reached. It depends on flags and Cluster objects alone, so an outage never changes it. */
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
  private readonly direct: Map<string, { context: string; client: ApiClient }>;
  private readonly identities = new Map<string, Promise<string | undefined>>();

  private readonly refused = new Set<string>();

  readonly namespaces?: string[];
  private readonly shared: boolean;

  constructor(options: ConnectOptions) {
    this.namespaces = options.namespaces;
    this.shared = options.shared === true;
    this.kubeconfig = loadKubeconfig(options.kubeconfig);
    const context = this.kubeconfig.context(options.context);
    this.hub = ApiClient.forContext(context);
    this.hubContext = context.name;
    this.controlPlane = context.name ?? "in-cluster";
    this.leaseNamespace = options.leaseNamespace ?? KARMADA_NAMESPACE;
    this.leaseChosen = options.leaseNamespace !== undefined;
    // A plain hub needs --member, so without that flag the hub is taken to be Karmada.
    if (!options.members) this.hubKnown = Promise.resolve();
    this.direct = new Map(
      Object.entries(options.members ?? {}).map(([member, name]) => [
        member,
        { context: name, client: ApiClient.forContext(this.kubeconfig.context(name), member) },
      ]),
    );
  }

  configuredMembers = () => [...this.direct.keys()];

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
    if (this.refused.has(cluster)) return { route: "context", kubectlFlags: ["--context", cluster] };
    if (cluster === HUB || this.direct.has(cluster))
      return { route: "context", kubectlFlags: flags(this.contextOf(cluster)) };
    const spec = named(clusters, cluster)?.spec;
    if (spec?.syncMode === "Pull" && !spec.apiEndpoint) return { route: "none", kubectlFlags: ["--context", cluster] };
    const server = `${this.hub.target.server}/apis/cluster.karmada.io/v1alpha1/clusters/${cluster}/proxy`;
    return { route: "proxy", kubectlFlags: [...flags(this.hubContext), "--server", server] };
  }

  async connect(cluster: string, clusters: readonly Cluster[] | undefined): Promise<ApiClient> {
    if (cluster === HUB) {
      await this.recogniseHub();
      return this.hub;
    }
    const direct = this.direct.get(cluster);
    if (!direct) {
      if (this.access(cluster, clusters).route === "none") throw problemOf(noRoute(cluster));
      return this.hub.throughProxy(cluster);
    }
    const uid = await this.identify(cluster, direct.client);
    const actual = clusters?.find(({ spec }) => uid && spec.id === uid)?.metadata.name;
    // A small installation may join the control plane's own cluster as a member; its Cluster then has this id.
    const isHub = !actual && uid && uid === (await this.identify(HUB, this.hub).catch(ignoreProblem));
    this.refused.delete(cluster);
    if (isHub || (actual && actual !== cluster)) {
      this.refused.add(cluster);
      throw new Problem(
        actual
          ? msg("The context {context} is not {cluster}: it is really {actual}.", {
              context: direct.context,
              cluster,
              actual,
            })
          : msg("The context {context} is not {cluster}: it is really the control plane.", {
              context: direct.context,
              cluster,
            }),
        {
          why: "wrong-cluster",
          nextStep: msg("Correct --member {cluster}={context}.", { cluster, context: direct.context }),
        },
      );
    }
    return direct.client;
  }

  /** After an outage, another cluster may answer at the same address, so its identity is checked again. */
  forgetIdentity(cluster: string): void {
    this.identities.delete(cluster);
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

  /** The UID of `kube-system`, or undefined where we may not read it. */
  private identify(cluster: string, client: ApiClient): Promise<string | undefined> {
    return getOrCreate(this.identities, cluster, () =>
      client
        .request<{ metadata?: { uid?: string } }>("GET", objectPath("Namespace", undefined, "kube-system"), {
          timeoutMs: 10_000,
        })
        .then(
          ({ metadata }) => metadata?.uid,
          (error) => {
            if (statusOf(error) === 403) return undefined;
            this.forgetIdentity(cluster);
            throw error;
          },
        ),
    );
  }
}

const noRoute = (cluster: string): Unknown => ({
  why: "no-route",
  message: msg("It is a Pull member with no API endpoint, so Karmada's cluster proxy cannot reach it."),
  nextStep: msg("Pass --member {cluster}=CONTEXT to reach it directly.", { cluster }),
});
