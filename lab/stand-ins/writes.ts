import { isSame, laidOver } from "./edits";
import { isDeleting, type Resource } from "./resource";
import type { Need } from "./switches";
import type { World } from "./world";

export interface Write {
  cluster: string;
  /** A `put` of an object with no resourceVersion creates it. */
  verb: "put" | "status" | "delete";
  object: Resource;
  /** The parts that must be running. */
  needs: Need[];
  /** The key of another object, which is not written while this write is under way. */
  holds?: string;
  /** The Work that this write applies. */
  applies?: Resource;
}

/**
 * Returns the writes that would bring the objects to their desired state. It does no I/O, and runs again after every
 * change.
 */
export type Controller = (world: World) => Write[];

export const update = (cluster: string, current: Resource | undefined, object: Resource): Write[] =>
  isSame(current, object) ? [] : [{ cluster, verb: "put", object, needs: [] }];

/** Updates the status of a kind that has it as a subresource. */
export const updateStatus = (cluster: string, current: Resource, object: Resource): Write[] =>
  isSame(current.status, object.status) ? [] : [{ cluster, verb: "status", object, needs: [] }];

/** An object that is being deleted has to go before it can be made again. */
export function ensure(world: World, cluster: string, wanted: Resource): Write[] {
  const current = world.find(cluster, wanted);
  return current && isDeleting(current) ? [] : update(cluster, current, laidOver(current, wanted));
}

export const remove = (cluster: string, object: Resource | undefined): Write[] =>
  !object || isDeleting(object) ? [] : [{ cluster, verb: "delete", object, needs: [] }];

export const needing = (needs: Need[], writes: Write[]) =>
  writes.map((write) => ({ ...write, needs: [...write.needs, ...needs] }));

export const holding = (holds: string, writes: Write[]) => writes.map((write) => ({ ...write, holds }));
