import { ANNOTATION, LABEL } from "@/core/objects/keys";
import { clusterOfExecutionNamespace } from "@/core/objects/works";
import { type Fields, isFields } from "./objects";

const CACHED_FROM = "resource.karmada.io/cached-from-cluster";
const PROPAGATED = "resourcetemplate.karmada.io/managed-annotations";
const TEMPLATE_UID = "resourcetemplate.karmada.io/uid";
const WORK_ID = "work.karmada.io/permanent-id";

/** What the objects of one listing tell of the cluster that they are from. */
export interface Origin {
  /** The members that Karmada's marks name. */
  members: Set<string>;
  /** The UIDs of the objects and of those that they refer to, all of which are in the same cluster. */
  uids: string[];
  /** The UIDs of the objects on the control plane that these were made from. */
  templateUids: string[];
  /** The Works behind the objects. A member's own slice inherits this label from its Service. */
  workIds: string[];
}

export const noOrigin = (): Origin => ({ members: new Set(), uids: [], templateUids: [], workIds: [] });

const fieldsOf = (value: unknown) => (isFields(value) ? value : {});
const listOf = (value: unknown) => (Array.isArray(value) ? value.map(fieldsOf) : []);
const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

/** karmada-search's proxy merges all members into one list, and writes each object's cluster on it. */
export const cachedFrom = ({ metadata }: Fields) =>
  [fieldsOf(fieldsOf(metadata).annotations)[CACHED_FROM]].find(isText);

/** The id of a Work, on the Work itself and on what it has put in a member. */
export const workIdOf = ({ metadata }: Fields) => [fieldsOf(fieldsOf(metadata).labels)[WORK_ID]].find(isText);

/** Reads an object before it is trimmed, because a diagnosis has no use for most of these fields. */
export function noteOrigin(origin: Origin, object: Fields): void {
  const metadata = fieldsOf(object.metadata);
  const annotations = fieldsOf(metadata.annotations);
  // Older versions of Karmada write a label. Slices collected to the control plane have it too, but are not propagated.
  const workNamespace = annotations[ANNOTATION.workNamespace] ?? fieldsOf(metadata.labels)[LABEL.workNamespace];
  const isPropagated = PROPAGATED in annotations;
  const member =
    cachedFrom(object) ?? (isPropagated && isText(workNamespace) && clusterOfExecutionNamespace(workNamespace));
  if (member) origin.members.add(member);

  const owners = listOf(metadata.ownerReferences);
  // A copy of a slice has no owner, and its endpoints name the Pods of another cluster.
  const pods = owners.length > 0 ? listOf(object.endpoints).map(({ targetRef }) => fieldsOf(targetRef)) : [];
  origin.uids.push(...[metadata, ...owners, ...pods].map(({ uid }) => uid).filter(isText));
  const template =
    object.kind === "ResourceBinding" ? fieldsOf(fieldsOf(object.spec).resource).uid : annotations[TEMPLATE_UID];
  // A dispatched slice was made from a provider's slice, and not from one on the control plane.
  if (isText(template) && !(ANNOTATION.provisionCluster in annotations)) origin.templateUids.push(template);
  const workId = owners.length > 0 && object.kind === "EndpointSlice" && workIdOf(object);
  if (workId) origin.workIds.push(workId);
}
