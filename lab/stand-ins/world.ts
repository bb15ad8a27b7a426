import type { Kind } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import type { Resource } from "./resource";

/** The cluster name that stands for the control plane. */
export const HUB = "";

export const keyOf = (cluster: string, { kind, metadata: { namespace = "", name } }: Resource) =>
  `${cluster}/${kind}/${namespace}/${name}`;

/** The last attempt to apply a Work. */
export interface Attempt {
  manifest: Resource;
  /** The revision that it gave the member's object. */
  revision?: string;
  refusal?: string;
}

/** The result of a member's health checks. It is `silent` when the member's agent has stopped reporting. */
export type Health = "answers" | "unreachable" | "silent";

/** Everything that the stand-ins read: the objects of each cluster, and the little that Karmada keeps in memory. */
export class World {
  now = new Date(0).toISOString();
  /** Keyed by the Work's UID. Karmada forgets these when it restarts. */
  readonly attempts = new Map<string | undefined, Attempt>();
  /** The keys of objects whose controller was running when they were deleted. */
  readonly seenDeleted = new Set<string>();
  readonly health = new Map<string, Health>();
  private readonly tables = new Map<string, Map<string, Resource>>();

  constructor(readonly members: string[]) {}

  all = (cluster: string, kind: Kind) => [...this.table(cluster, kind).values()];

  get = (cluster: string, kind: Kind, namespace: string | undefined, name: string) =>
    this.table(cluster, kind).get(`${namespace ?? ""}/${name}`);

  /** The object of the same kind and name. */
  find = (cluster: string, { kind, metadata }: Resource) => this.get(cluster, kind, metadata.namespace, metadata.name);

  set(cluster: string, object: Resource): void {
    this.table(cluster, object.kind).set(`${object.metadata.namespace ?? ""}/${object.metadata.name}`, object);
    this.seenDeleted.delete(keyOf(cluster, object));
  }

  delete(cluster: string, { kind, metadata }: Resource): void {
    this.table(cluster, kind).delete(`${metadata.namespace ?? ""}/${metadata.name}`);
    this.attempts.delete(metadata.uid);
  }

  private table = (cluster: string, kind: Kind) => getOrCreate(this.tables, `${cluster}/${kind}`, () => new Map());
}
