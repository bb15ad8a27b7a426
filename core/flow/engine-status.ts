import { z } from "zod";
import { madeFor } from "../fleet/belonging";
import { HUB, latest } from "../fleet/reader";
import { DEFAULT_KIND, NAMING, type ServiceKind } from "../fleet/service-kinds";
import { singletonTopic } from "../fleet/topics";
import type { Work } from "../objects/karmada";
import { ENGINE_NAME } from "../objects/keys";
import { isLeaseHeld } from "../objects/leases";
import { named, type ServiceName } from "../objects/meta";
import { isFairleadWork } from "../objects/ours";
import { isFairleadCopy } from "../objects/slices";
import { applyFailure, clusterOfWork, manifestOf } from "../objects/works";
import type { Consumer, Flow } from "./types";

/**
 * - `refused`: the write failed.
 * - `unproven`: fresh lists do not confirm a deletion.
 * - `altered`: the apiserver accepted a write, and stored something else.
 * - `contested`: something else keeps undoing a write.
 * - `blocked`: a slice that Karmada does not manage has the name of the one in our Work.
 * - `internal`: a fault in Fairlead.
 */
const failureCause = z.enum(["refused", "unproven", "altered", "contested", "blocked", "internal"]);

const failures = z.array(
  z.object({
    cluster: z.string(),
    reason: z.string(),
    since: z.string(),
    // Release 0.1.0 publishes neither of these.
    cause: failureCause.optional().catch(undefined),
    /** The objects that cannot be written. Without it, the failure stands for all in the cluster. */
    names: z.array(z.string()).optional(),
  }),
);

export type FailureCause = z.output<typeof failureCause>;

export type SyncFailure = z.output<typeof failures>[number];

/** A service's key in the engine's ConfigMap. No name can hold an underscore. */
export const failureKey = ({ namespace, name, kind = DEFAULT_KIND }: ServiceName & { kind?: ServiceKind }) =>
  `${namespace}_${name}${NAMING[kind].keySuffix}`;

function parseFailures(json: string | undefined): SyncFailure[] {
  try {
    return failures.parse(JSON.parse(json ?? "[]"));
  } catch {
    return [];
  }
}

/**
 * The Lease of the engine or the gateway, and the ConfigMap beside it. `running` is undefined when Leases cannot be
 * read.
 */
export function writerStatus({ facts }: Flow, name: string) {
  const leases = facts.fleet.read(HUB, "Lease", singletonTopic(name)).items;
  const lease = named(leases, name);
  const published = named(latest(facts.fleet.read(HUB, "ConfigMap", singletonTopic(name))), name);
  return { lease, published, running: leases && isLeaseHeld(lease, facts.now) };
}

export function engineStatus(flow: Flow) {
  const status = writerStatus(flow, ENGINE_NAME);
  return { ...status, failures: parseFailures(status.published?.data[failureKey(flow.id)]) };
}

/** Karmada will not apply the Work, because the member has an object of that name which Karmada does not manage. */
export const isBlocked = (work: Work | undefined) => applyFailure(work)?.includes("already exists") === true;

/** Our Works that Karmada could not apply. The engine's own write to the control plane succeeded. */
export function failedWorks({ works = [], id, facts }: Flow): (SyncFailure & { work: Work })[] {
  return works.flatMap((work) => {
    const reason = isFairleadWork(work) && madeFor(work.metadata) === id.kind ? applyFailure(work) : undefined;
    // The member has a Service of its own, which is all that the Work was for.
    if (!reason || (manifestOf(work, "Service") && isBlocked(work))) return [];
    const cluster = clusterOfWork(work);
    const names = work.spec.workload.manifests.map(({ metadata }) => metadata.name);
    const slices = facts.ofService(cluster, "EndpointSlice").items;
    // The member has a route again, so the copy in the Work's way is kept up to date directly.
    if (isBlocked(work) && slices?.some((slice) => names.includes(slice.metadata.name) && isFairleadCopy(slice)))
      return [];
    const cause = isBlocked(work) && !slices ? "blocked" : "refused";
    return { cluster, reason, since: work.metadata.creationTimestamp ?? "", cause, names, work };
  });
}

export const isSyncing = (flow: Flow) =>
  flow.declaration.optedIn && !flow.declaration.deleting && engineStatus(flow).running === true;

/**
 * Our engine may write directly to this member, which cannot be read now. So Karmada's objects do not show what the
 * member has.
 */
export const mayBeSynced = (flow: Flow, { unreadable }: Pick<Consumer, "unreadable">) =>
  unreadable !== undefined && unreadable.why !== "no-route" && flow.declaration.optedIn;
