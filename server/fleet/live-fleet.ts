import { blamingProxy } from "@/core/fleet/cluster-proxy";
import { HUB } from "@/core/fleet/reader";
import { SERVICE_KINDS } from "@/core/fleet/service-kinds";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { msg } from "@/core/language/text";
import type { Kind } from "@/core/objects/kinds";
import { named } from "@/core/objects/meta";
import type { Contact } from "@/core/report/clusters";
import { getOrCreate } from "@/core/util/collections";
import { ExpectedError } from "../expected-error";
import { guarded } from "../unexpected";
import { ClusterWatcher } from "./cluster-watcher";
import { ConnectedFleet } from "./connected-fleet";
import { LOADING, MEMBER_KINDS } from "./fleet";
import { broadQuery, PER_NAMESPACE, widen } from "./queries";
import type { Routes } from "./routes";

const HUB_KINDS: Kind[] = [
  "Cluster",
  "MultiClusterService",
  "ServiceExport",
  "ServiceImport",
  "Service",
  "EndpointSlice",
  "Work",
  "ResourceBinding",
];
/** Past this many namespaces, one watch of the whole cluster costs its apiserver less than one for each. */
const MAX_NAMESPACE_WATCHES = 20;

/** Past this many members, routine requests are spaced out, because they may all go through Karmada's cluster proxy. */
const MEMBERS_AT_FULL_PACE = 20;

/** Keeps the store current by watching, and follows members as they join and leave. */
export class LiveFleet extends ConnectedFleet {
  /** Is shown each object of the control plane as its apiserver sent it, before the store trims it. */
  onHubObject?: (kind: Kind, raw: object) => void;
  private readonly watchers = new Map<string, ClusterWatcher>();
  private readonly hubKinds: Kind[] = [];
  private allRead = false;
  private manyNamespaces = false;
  private readonly routeOf = new Map<string, string>();

  constructor(routes: Routes) {
    super(routes);
    this.store.subscribe(({ cluster, kind, topics }) => {
      if (cluster === HUB && !topics)
        queueMicrotask(() => guarded("catching up after an outage", () => this.catchUp(kind)));
      if (!topics || kind === "Cluster") this.allRead = false;
      if (kind === "Cluster")
        queueMicrotask(() => guarded("following the list of members", () => this.followMembers()));
    });
    for (const kind of HUB_KINDS) this.watchOnHub(kind);
  }

  /** Watches a kind in every namespace of the control plane. The fleet is loading until its first list is there. */
  watchOnHub(kind: Kind): void {
    this.hubKinds.push(kind);
    this.read(HUB, kind, CLUSTER_TOPIC);
  }

  /** Whether a first list of the control plane is still outstanding. */
  isLoading = () => this.hubKinds.some((kind) => this.read(HUB, kind, CLUSTER_TOPIC).unknown?.why === "loading");

  /** How many members have been read. Undefined once every member's first lists have arrived or failed. */
  progress() {
    if (this.allRead) return undefined;
    const members = this.members();
    const read = members.filter(
      (member) => !MEMBER_KINDS.some((kind) => this.read(member, kind, CLUSTER_TOPIC).unknown?.why === "loading"),
    ).length;
    this.allRead = read === members.length;
    return read < members.length ? { read, members: members.length } : undefined;
  }

  contact(cluster: string): Contact {
    const { heardAt, version } = this.watchers.get(cluster) ?? {};
    const unknown = (cluster !== HUB ? MEMBER_KINDS : ([this.routes.plainHub ? "ServiceImport" : "Cluster"] as const))
      .map((kind) => this.read(cluster, kind, CLUSTER_TOPIC).unknown)
      .find(Boolean);
    // Until this list shows whether the hub is Karmada, the failure of another list may have that as its only cause.
    const undecided = this.read(HUB, "MultiClusterService", CLUSTER_TOPIC).unknown?.why === "loading";
    return {
      version,
      context: this.routes.contextOf(cluster),
      heardAt: heardAt ? new Date(heardAt).toISOString() : undefined,
      problem: (cluster === HUB && (undecided ? LOADING : this.hubProblem())) || blamingProxy(this, cluster, unknown),
    };
  }

  contextOffers = (member: string) => this.routes.contextOffers(this.recordOf(member));

  /** Everything that reads or writes the member does so through this context from now on. */
  async chooseContext(member: string, context: string): Promise<void> {
    await this.routes.choose(this.recordOf(member).metadata.name, context, this.clusters());
    // The route may look as it did and still be new, as when one context replaces another.
    this.routeOf.set(member, "replaced");
    this.followMembers();
  }

  override close(): void {
    super.close();
    for (const watcher of this.watchers.values()) watcher.close();
  }

  protected fetch(cluster: string, kind: Kind, wanted: string): void {
    const watcher = getOrCreate(
      this.watchers,
      cluster,
      () =>
        new ClusterWatcher(
          cluster,
          this.store,
          () => this.connect(cluster),
          () => this.routes.forgetIdentity(cluster),
          () => Math.max(1, this.routeOf.size / MEMBERS_AT_FULL_PACE),
          cluster === HUB ? (each, raw) => this.onHubObject?.(each, raw) : undefined,
        ),
    );
    const confined = this.routes.namespaces !== undefined;
    const crowded =
      !confined &&
      PER_NAMESPACE.includes(kind) &&
      !watcher.topicsOf(kind).includes(wanted) &&
      (watcher.topicsOf(kind).length >= MAX_NAMESPACE_WATCHES || this.hasManyNamespaces());
    const topic = crowded ? CLUSTER_TOPIC : widen(kind, wanted, confined);
    watcher.watch(kind, topic, broadQuery(kind, topic, this.routes));
  }

  private recordOf(name: string) {
    const record = named(this.clusters(), name);
    if (record) return record;
    throw new ExpectedError(msg("Karmada has no Cluster named {name}.", { name }), { status: 404 });
  }

  private hasManyNamespaces(): boolean {
    this.manyNamespaces ||=
      new Set(SERVICE_KINDS.flatMap((kind) => this.store.all(HUB, kind).map(({ metadata }) => metadata.namespace)))
        .size >
      2 * MAX_NAMESPACE_WATCHES;
    return this.manyNamespaces;
  }

  /**
   * Once a server of the control plane is back, what is read through it is tried again at once. Until its next retry,
   * each would otherwise be blamed for an outage of its own.
   */
  private catchUp(kind: Kind): void {
    if (this.lifetime.signal.aborted || !this.store.read(HUB, kind, CLUSTER_TOPIC)?.items) return;
    if (kind === "MultiClusterService") this.watchers.get(HUB)?.retry();
    if (kind !== "Cluster") return;
    for (const member of this.members()) if (this.access(member).route === "proxy") this.watchers.get(member)?.retry();
  }

  private followMembers(): void {
    if (this.lifetime.signal.aborted) return;
    const members = this.members();
    const records = this.clusters();
    for (const member of members) {
      const id = records?.find(({ metadata }) => metadata.name === member)?.spec.id;
      const route = `${this.access(member).route} ${id}`;
      if (this.routeOf.has(member) && this.routeOf.get(member) !== route) this.watchers.get(member)?.reconnect();
      this.routeOf.set(member, route);
      for (const kind of MEMBER_KINDS) this.read(member, kind, CLUSTER_TOPIC);
      if (this.routes.plainHub) this.read(member, "ServiceExport", CLUSTER_TOPIC);
    }
    for (const [name, watcher] of this.watchers) {
      if (name === HUB || members.includes(name) || !records) continue;
      watcher.close();
      this.watchers.delete(name);
      this.routeOf.delete(name);
      this.store.forget(name);
    }
  }
}
