import { KINDS, type Kind } from "@/core/objects/kinds";
import { statusOf } from "@/server/expected-error";
import type { ApiClient } from "@/server/kube/client";
import { queryPath } from "@/server/kube/paths";
import { watchOnce } from "@/server/kube/watch";
import { pause } from "@/server/timing";
import { KARMADA_KINDS, MULTICLUSTER_KINDS } from "../../crds";
import type { EtcdKeys } from "../../processes/etcd";
import type { Resource } from "../resource";
import { HUB, keyOf, type World } from "../world";

const EVERYWHERE: Kind[] = [
  "Namespace",
  "CustomResourceDefinition",
  "Service",
  "EndpointSlice",
  "Deployment",
  "StatefulSet",
];
const HUB_KINDS = [...EVERYWHERE, ...KARMADA_KINDS.filter((kind) => !kind.endsWith("OverridePolicy"))];
const MEMBER_KINDS: Kind[] = [...EVERYWHERE, ...MULTICLUSTER_KINDS, "Pod"];
const RETRY_MS = 300;

/** Adds the kind, which the items of a list lack, and drops managedFields, which the stand-ins do not use. */
const tidy = (kind: Kind, { metadata, ...rest }: Resource) =>
  ({
    ...rest,
    kind,
    apiVersion: KINDS[kind].apiVersion,
    metadata: { ...metadata, managedFields: undefined },
  }) as Resource;

/**
 * Copies one cluster's objects from its apiserver into the world. While the apiserver is down, they stay as they were.
 */
export class Mirror {
  private readonly kinds: Kind[];

  constructor(
    private readonly world: World,
    readonly cluster: string,
    private readonly client: ApiClient,
    private readonly keys: EtcdKeys,
    private readonly onChange: (deleted?: Resource) => void,
  ) {
    this.kinds = cluster === HUB ? HUB_KINDS : MEMBER_KINDS;
  }

  /** Resolves once each kind has been listed. */
  async start(signal: AbortSignal): Promise<void> {
    await Promise.all(this.kinds.map((kind) => new Promise<void>((listed) => void this.watch(kind, signal, listed))));
  }

  /** Whether the watches have brought all that the apiserver has now. */
  async isCurrent(): Promise<boolean> {
    const stored = await this.keys.revisions();
    const mirrored = (kind: Kind) => this.world.all(this.cluster, kind).map(({ metadata }) => metadata.resourceVersion);
    return this.kinds.every((kind) => stored(kind).sort().join() === mirrored(kind).sort().join());
  }

  /** A kind whose CRD is missing has no objects, and no revision to watch from. */
  private async list(kind: Kind, signal: AbortSignal) {
    const page = await this.client
      .request<{ items: Resource[]; metadata: { resourceVersion: string } }>("GET", queryPath(kind, {}, {}), { signal })
      .catch((error) => {
        if (statusOf(error) !== 404) throw error;
      });
    return { items: page?.items.map((item) => tidy(kind, item)) ?? [], cursor: page?.metadata };
  }

  private observe(object: Resource, deleted: boolean): void {
    if (deleted) this.world.delete(this.cluster, object);
    else this.world.set(this.cluster, object);
    this.onChange(deleted ? object : undefined);
  }

  private async watch(kind: Kind, signal: AbortSignal, onListed: () => void): Promise<void> {
    while (!signal.aborted) {
      try {
        const { items, cursor } = await this.list(kind, signal);
        const keys = new Set(items.map((item) => keyOf(this.cluster, item)));
        for (const known of this.world.all(this.cluster, kind))
          if (!keys.has(keyOf(this.cluster, known))) this.observe(known, true);
        for (const item of items) this.observe(item, false);
        onListed();
        if (cursor)
          await watchOnce(
            this.client,
            queryPath(kind, {}, {}),
            { signal, timeoutSeconds: 600 },
            cursor,
            (type, object) => this.observe(tidy(kind, object as Resource), type === "DELETED"),
          );
      } catch {
        // Tests stop apiservers on purpose. The next list finds what was missed.
      }
      await pause(RETRY_MS, signal);
    }
  }
}
