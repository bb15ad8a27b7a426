import { uniq } from "es-toolkit";
import { HUB, itemsIfServed, latest, type Read, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, namespaceTopic, parseTopic } from "@/core/fleet/topics";
import { msg } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { clusterNames } from "@/core/objects/clusters";
import type { Cluster } from "@/core/objects/karmada";
import type { Kind, ObjectOf } from "@/core/objects/kinds";
import { named } from "@/core/objects/meta";
import type { Contact } from "@/core/report/clusters";
import { memo } from "@/core/util/memo";
import { ExpectedError } from "../expected-error";
import type { ApiClient } from "../kube/client";
import { until } from "../timing";
import { type Fleet, LOADING } from "./fleet";
import { isConfinable } from "./queries";
import type { Routes } from "./routes";
import { Store } from "./store";

const NONE: never[] = [];

/**
 * A fleet of real apiservers. The first read of something starts to fetch it, and answers `loading` until it arrives.
 */
export abstract class ConnectedFleet implements Fleet {
  readonly store = new Store();
  readonly controlPlane: string;
  protected readonly lifetime = new AbortController();

  constructor(readonly routes: Routes) {
    this.controlPlane = routes.controlPlane;
  }

  protected abstract fetch(cluster: string, kind: Kind, topic: string): void;

  abstract contact(cluster: string): Contact;

  private readonly membersWith = memo((clusters: readonly Cluster[]) =>
    uniq([...clusterNames(clusters), ...this.routes.configuredMembers()]),
  );

  now = () => Date.now();

  read<K extends Kind>(cluster: string, kind: K, topic: string): Read<ObjectOf<K>> {
    const { namespaces } = this.routes;
    if (namespaces && isConfinable(kind)) {
      // The cluster's topic holds no namespaced objects. Reading it only asks whether every namespace has been read.
      if (topic === CLUSTER_TOPIC)
        return (
          namespaces.map((each) => this.read(cluster, kind, namespaceTopic(each))).find(({ unknown }) => unknown) ?? {
            items: [],
          }
        );
      const { namespace } = parseTopic(topic);
      if (!namespaces.includes(namespace))
        return {
          unknown: {
            why: "forbidden",
            message: msg("The namespace {namespace} is outside --namespace.", { namespace }),
          },
        };
    }
    const read = this.store.read(cluster, kind, topic);
    if (read) return read;
    if (!this.lifetime.signal.aborted) this.fetch(cluster, kind, topic);
    return { unknown: LOADING };
  }

  holders(kind: Kind, topic: string): string[] {
    return this.store.holders(kind, topic);
  }

  members(): string[] {
    return this.membersWith(this.clusters() ?? NONE);
  }

  access(cluster: string) {
    return this.routes.access(cluster, this.clusters());
  }

  async connect(cluster: string): Promise<ApiClient> {
    // A member's route and identity are in its Cluster object.
    const answered = () =>
      this.lifetime.signal.aborted || this.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why !== "loading";
    if (cluster !== HUB && !answered()) await until(answered, 10_000, 5);
    return this.routes.connect(cluster, this.clusters());
  }

  /** Why the control plane cannot be used at all. It is judged by reading the declarations under `topic`. */
  hubProblem(topic = CLUSTER_TOPIC): Unknown | undefined {
    const { unknown } = this.read(HUB, this.declaringKind(topic), topic);
    if (unknown?.why !== "not-served") return unknown?.why === "loading" ? undefined : unknown;
    return {
      why: "not-served",
      message: msg("{name} is not a Karmada control plane: it does not serve MultiClusterServices.", {
        name: this.controlPlane,
      }),
      nextStep: msg(
        "Choose the context of karmada-apiserver with --context or --kubeconfig, and not that of the cluster that hosts Karmada's Pods. A hub without Karmada needs the ServiceImport CRD, and --member for each member.",
      ),
    };
  }

  /**
   * Whether the control plane has ever answered as Karmada or as a plain hub. A wrong context must not make us create
   * our Lease in the cluster that only hosts Karmada.
   */
  isHub = () => latest<unknown>(this.read(HUB, this.declaringKind(CLUSTER_TOPIC), CLUSTER_TOPIC)) !== undefined;

  /** A name in --via-works that no Cluster has. It may be misspelt, or be that of a member which has left. */
  flagProblem(): ExpectedError | undefined {
    if (this.routes.viaWorks.length === 0) return undefined;
    const clusters = itemsIfServed(this.read(HUB, "Cluster", CLUSTER_TOPIC));
    const name = clusters && this.routes.viaWorks.find((member) => !named(clusters, member));
    if (!name) return undefined;
    return new ExpectedError(`--via-works names ${name}, but the control plane has no such Cluster.`, {
      nextStep:
        clusters.length > 0
          ? `Its Clusters are ${listed(clusterNames(clusters), 10)}.`
          : "Works reach only the members of a Karmada control plane.",
    });
  }

  private declaringKind(topic: string) {
    const plain = this.read(HUB, "MultiClusterService", topic).unknown?.why === "not-served" && this.routes.plainHub;
    return plain ? "ServiceImport" : "MultiClusterService";
  }

  close(): void {
    this.lifetime.abort();
  }

  protected clusters() {
    return latest(this.read(HUB, "Cluster", CLUSTER_TOPIC));
  }
}
