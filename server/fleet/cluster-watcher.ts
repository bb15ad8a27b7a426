import { setMaxListeners } from "node:events";
import { HUB, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { type FleetObject, KINDS, type Kind } from "@/core/objects/kinds";
import { statusOf, unknownOf } from "../expected-error";
import type { ApiClient } from "../kube/client";
import type { Query } from "../kube/paths";
import { listAndWatch, type WatchSink } from "../kube/watch";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { compact } from "./compact";
import { LOADING } from "./fleet";
import { PER_NAMESPACE } from "./queries";
import type { Store } from "./store";

const WATCH_SECONDS = 60;
const HEARTBEAT_MS = 5000;
const HEARTBEAT_TIMEOUT_MS = 10_000;

interface Watch {
  kind: Kind;
  topic: string;
  query: Query;
  control: AbortController;
}

/** Another server answers for Clusters, and can hang while the control plane's own apiserver does not. */
const checkClusterApi = (client: ApiClient, signal: AbortSignal) =>
  client.request("GET", `/apis/${KINDS.Cluster.apiVersion}`, { signal, timeoutMs: HEARTBEAT_TIMEOUT_MS }).then(
    () => undefined,
    (error) => ((statusOf(error) ?? 500) >= 500 ? unknownOf(error) : undefined),
  );

/** One cluster's watches, and a heartbeat request that notices when its apiserver stops answering. */
export class ClusterWatcher {
  heardAt?: number;
  version?: string;
  private readonly watches = new Map<string, Watch>();
  private beating = new AbortController();

  constructor(
    private readonly cluster: string,
    private readonly store: Store,
    private readonly connect: () => Promise<ApiClient>,
    private readonly onLost: () => void,
    /** The factor by which heartbeats and watch renewals are spaced out in a large fleet. */
    private readonly slowdown: () => number,
    private readonly onUntrimmed?: (kind: Kind, raw: object) => void,
  ) {
    this.startHeartbeat();
  }

  topicsOf = (kind: Kind) =>
    [...this.watches.values()].filter((watch) => watch.kind === kind).map(({ topic }) => topic);

  watch(kind: Kind, topic: string, query: Query): void {
    const key = `${kind} ${topic}`;
    if (this.watches.has(key)) return;
    const control = new AbortController();
    setMaxListeners(0, control.signal);
    this.watches.set(key, { kind, topic, query, control });
    const { cluster, store } = this;
    const sink: WatchSink = {
      replace: (objects, resourceVersion) => {
        this.heardAt = Date.now();
        store.replace(cluster, kind, topic, objects, resourceVersion);
        if (topic === CLUSTER_TOPIC && PER_NAMESPACE.includes(kind)) this.stopNamespaceWatches(kind);
      },
      hasRevision: (revision) => store.hasRevision(cluster, kind, revision),
      upsert: (object) => this.observe(object, true),
      remove: (object) => this.observe(object, false),
      fail: (unknown, aliveAt = Infinity) => {
        if (unknown.why === "unreachable") this.onLost();
        // One watch can fall silent while the apiserver still answers others.
        store.setCoverage(cluster, kind, topic, unknown, this.heardAt && Math.min(this.heardAt, aliveAt));
      },
    };
    // The watch starts a moment later, because the caller is in the middle of a read.
    queueMicrotask(
      () =>
        void listAndWatch({
          connect: this.connect,
          kind,
          query,
          sink,
          signal: control.signal,
          // The list of Works is by far the longest, and each of its pages would wait behind one of every member.
          turn: kind === "Work" ? "next" : undefined,
          shrink: (object) => compact(cluster, object),
          onUntrimmed: (raw) => this.onUntrimmed?.(kind, raw),
          timeoutSeconds: () => WATCH_SECONDS * this.slowdown(),
        }),
    );
  }

  /** Starts afresh on a new route. A heartbeat that still hangs on the old one would later report an outage. */
  reconnect(): void {
    this.startHeartbeat();
    this.restart(LOADING);
  }

  /** Cuts short the back-off of the watches that found the cluster unreachable. */
  retry(): void {
    this.restart(
      LOADING,
      ({ kind, topic }) => this.store.read(this.cluster, kind, topic)?.unknown?.why === "unreachable",
    );
  }

  /** Marks the data of the watches as unknown, and lists it again. */
  private restart(unknown: Unknown, concerns: (watch: Watch) => boolean = () => true): void {
    for (const [key, watch] of [...this.watches]) {
      const { kind, topic, query, control } = watch;
      const read = this.store.read(this.cluster, kind, topic);
      // A watch that has failed is already retrying, with its own back-off.
      if (!concerns(watch) || (read?.unknown && unknown.why === "unreachable")) continue;
      control.abort();
      this.watches.delete(key);
      this.store.setCoverage(this.cluster, kind, topic, unknown, this.heardAt);
      this.watch(kind, topic, query);
    }
  }

  close(): void {
    this.beating.abort();
    for (const { control } of this.watches.values()) control.abort();
  }

  private observe(object: FleetObject, exists: boolean): void {
    this.heardAt = Date.now();
    this.store.observe(this.cluster, object, exists);
  }

  private startHeartbeat(): void {
    this.beating.abort();
    this.beating = new AbortController();
    const { signal } = this.beating;
    queueMicrotask(() => void this.heartbeat(signal));
  }

  private async heartbeat(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      let client: ApiClient | undefined;
      try {
        client = await this.connect();
        const clusterApiFailure = this.cluster === HUB ? checkClusterApi(client, signal) : undefined;
        this.version = (
          await client.request<{ gitVersion?: string }>("GET", "/version", { signal, timeoutMs: HEARTBEAT_TIMEOUT_MS })
        ).gitVersion;
        this.heardAt = Date.now();
        void clusterApiFailure?.then((unknown) => {
          if (unknown && !signal.aborted) this.restart(unknown, ({ kind }) => kind === "Cluster");
        });
      } catch (error) {
        logIfUnexpected(`checking that ${this.cluster} answers`, error);
        const unknown = unknownOf(error);
        const status = statusOf(error) ?? 500;
        // A 4xx shows that the apiserver is alive, unless it came through the cluster proxy, which may have sent it
        // itself.
        if (status < 500 && !client?.target.viaProxy) this.heardAt = Date.now();
        if (status >= 500 && !signal.aborted && (unknown.why === "unreachable" || this.isKnown()))
          this.restart(unknown);
      }
      await pause(HEARTBEAT_MS * Math.min(this.slowdown(), 3), signal);
    }
  }

  /** The watch of the whole cluster has taken over from those of single namespaces. */
  private stopNamespaceWatches(kind: Kind): void {
    for (const [key, watch] of this.watches) {
      if (watch.kind !== kind || watch.topic === CLUSTER_TOPIC) continue;
      watch.control.abort();
      this.watches.delete(key);
      this.store.clearCoverage(this.cluster, kind, watch.topic);
    }
  }

  private isKnown(): boolean {
    return [...this.watches.values()].some(({ kind, topic }) => this.store.read(this.cluster, kind, topic)?.items);
  }
}
