import { setMaxListeners } from "node:events";
import pLimit, { type LimitFunction } from "p-limit";
import { isPlainHub } from "@/core/fleet/hub";
import { HUB, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, isServiceTopic } from "@/core/fleet/topics";
import { SLICE_MANAGER } from "@/core/objects/keys";
import type { Kind } from "@/core/objects/kinds";
import { managerOf } from "@/core/objects/slices";
import { clusterOfWork } from "@/core/objects/works";
import { getOrCreate } from "@/core/util/collections";
import { errorOf, statusOf, unknownOf } from "../expected-error";
import { listAll } from "../kube/list";
import type { Query } from "../kube/paths";
import { logIfUnexpected } from "../unexpected";
import { compact } from "./compact";
import { ConnectedFleet } from "./connected-fleet";
import { broadQuery, serviceQueries, widen } from "./queries";
import type { Routes } from "./routes";

const REQUESTS_PER_CLUSTER = 12;

interface Options {
  /** `service` asks for one service's objects; `fleet` lists whole kinds. */
  breadth: "service" | "fleet";
  timeoutMs?: number;
  /** The only requests to make for Works. */
  workQueries?: Query[];
  onProgress?(done: number, total: number): void;
}

/** Reads each thing once, when it is first asked for. */
export class ListedFleet extends ConnectedFleet {
  private readonly requests = new Map<string, Promise<void>>();
  private readonly limits = new Map<string, LimitFunction>();
  /** A cluster that did not answer one request is not asked the next. */
  private readonly silent = new Map<string, Unknown>();
  private readonly startedAt = Date.now();
  private done = 0;

  constructor(
    routes: Routes,
    private readonly options: Options,
  ) {
    super(routes);
    setMaxListeners(0, this.lifetime.signal);
  }

  /** Time stands still. A Lease that was read at the start would otherwise expire while a slow member is awaited. */
  override now = () => this.startedAt;

  /** Runs `compute` again and again, until everything that it reads has been fetched. */
  async settle<T>(compute: () => T): Promise<T> {
    for (;;) {
      const result = compute();
      if (this.done === this.requests.size) return result;
      // Computing again after 200 ms starts the requests that depend on quick answers, while slow ones are still open.
      await Promise.race([
        Promise.all(this.requests.values()),
        new Promise((resolve) => setTimeout(resolve, 200).unref()),
      ]);
    }
  }

  override holders(kind: Kind, topic: string): string[] {
    const works = this.read(HUB, "Work", topic).items;
    const declarations = (["MultiClusterService", "ServiceImport", "ServiceExport"] as const).map((each) =>
      this.read(HUB, each, topic),
    );
    // Leftovers of a declared service are looked for only where Karmada has a Work for it.
    const narrow =
      !isPlainHub(this, topic) &&
      this.options.breadth === "service" &&
      kind === "EndpointSlice" &&
      declarations.some(({ items, unknown }) => items?.length || unknown?.why === "loading");
    for (const member of narrow ? (works ?? []).map(clusterOfWork) : this.members()) this.read(member, kind, topic);
    return super.holders(kind, topic);
  }

  contact(cluster: string) {
    const problem = this.silent.get(cluster) ?? this.store.read(cluster, "EndpointSlice", CLUSTER_TOPIC)?.unknown;
    return { context: this.routes.contextOf(cluster), problem };
  }

  protected fetch(cluster: string, kind: Kind, wanted: string): void {
    void this.request(
      cluster,
      kind,
      this.options.breadth === "fleet" ? widen(kind, wanted, this.routes.namespaces !== undefined) : wanted,
    );
  }

  private request(cluster: string, kind: Kind, topic: string): Promise<void> {
    return getOrCreate(this.requests, `${cluster} ${kind} ${topic}`, () =>
      Promise.resolve()
        .then(() => this.list(cluster, kind, topic))
        .catch((error) => {
          logIfUnexpected(`listing ${kind} objects in ${cluster}`, error);
          this.store.setCoverage(cluster, kind, topic, unknownOf(error));
        })
        .finally(() => {
          this.done++;
          this.options.onProgress?.(this.done, this.requests.size);
        }),
    );
  }

  private async list(cluster: string, kind: Kind, topic: string): Promise<void> {
    if (cluster !== HUB) await this.request(HUB, "Cluster", CLUSTER_TOPIC);
    const client = await this.unlessSilent(cluster, () => this.connect(cluster));
    const queries = await this.queriesFor(kind, topic);
    const { timeoutMs = 10_000 } = this.options;
    const limit = getOrCreate(this.limits, cluster, () => pLimit(REQUESTS_PER_CLUSTER));
    const lists = await limit.map(queries, (query) =>
      this.unlessSilent(cluster, () =>
        listAll(client, kind, query, {
          signal: this.lifetime.signal,
          timeoutMs,
          // Someone is waiting for this one service.
          turn: this.options.breadth === "service" ? "now" : undefined,
          shrink: (object) => compact(cluster, object),
        }),
      ),
    );
    // Nothing is replaced, as an object that another list found may belong to this topic too.
    for (const object of lists.flatMap(({ objects }) => objects)) this.store.put(cluster, object, true);
    this.store.setCoverage(cluster, kind, topic, undefined);
  }

  private async queriesFor(kind: Kind, topic: string): Promise<Query[]> {
    if (kind === "Work" && this.options.workQueries) return this.options.workQueries;
    return isServiceTopic(topic)
      ? serviceQueries(kind, topic, kind === "Work" ? await this.importedSlices(topic) : [], this.routes.plainHub)
      : [broadQuery(kind, topic, this.routes)];
  }

  private async unlessSilent<T>(cluster: string, ask: () => Promise<T>): Promise<T> {
    const silence = this.silent.get(cluster);
    if (silence) throw errorOf(silence);
    return ask().catch((error) => {
      // The control plane is exempt: another apiserver serves its Clusters, and can hang while the rest answers.
      if (statusOf(error) === undefined && unknownOf(error).why === "unreachable" && cluster !== HUB)
        this.silent.set(cluster, unknownOf(error));
      throw error;
    });
  }

  /** The Works of an import's slices have no label, and are found by the slices' names. */
  private async importedSlices(topic: string): Promise<string[]> {
    await this.request(HUB, "EndpointSlice", topic);
    return (this.store.read(HUB, "EndpointSlice", topic)?.items ?? [])
      .filter((slice) => managerOf(slice) === SLICE_MANAGER.import)
      .map(({ metadata }) => metadata.name);
  }
}
