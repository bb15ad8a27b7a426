import { ANNOTATION } from "../objects/keys";
import { type FleetObject, KINDS, type Kind } from "../objects/kinds";
import type { ServiceForm } from "./service-form";

export interface NewObject {
  apiVersion: string;
  kind: Kind;
  metadata: { name: string; namespace?: string; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec?: object;
}

/**
 * `seen` is the object as the change was worked out from it. `cluster` is set only for one in a member. A patch is a
 * merge patch, in which a list may also be given as patches of its items, by their indexes.
 */
export type Operation =
  | { verb: "create"; body: NewObject }
  | { verb: "patch"; seen: FleetObject; body: { metadata?: object; spec?: object } }
  | { verb: "delete"; seen: FleetObject; cluster?: string };

export const targetOf = (operation: Operation) => (operation.verb === "create" ? operation.body : operation.seen);

export const newObject = (kind: Kind, metadata: NewObject["metadata"], spec?: object): NewObject => ({
  apiVersion: KINDS[kind].apiVersion,
  kind,
  metadata,
  spec,
});

export const syncAnnotations = (sync: boolean) => (sync ? { [ANNOTATION.sync]: "true" } : undefined);

/** The patch that turns the opt-in on or off, if the user changed it. */
export const syncPatch = (from: Pick<ServiceForm, "sync">, to: Pick<ServiceForm, "sync">) =>
  from.sync === to.sync ? undefined : { annotations: { [ANNOTATION.sync]: to.sync ? "true" : null } };
