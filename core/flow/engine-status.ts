import { z } from "zod";
import { HUB, latest } from "../fleet/reader";
import { DEFAULT_KIND, NAMING, type ServiceKind } from "../fleet/service-kinds";
import { singletonTopic } from "../fleet/topics";
import { ENGINE_NAME } from "../objects/keys";
import { isLeaseHeld } from "../objects/leases";
import { named, type ServiceName } from "../objects/meta";
import type { Consumer, Flow } from "./types";

const failures = z.array(z.object({ cluster: z.string(), reason: z.string(), since: z.string() }));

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

export const isSyncing = (flow: Flow) =>
  flow.declaration.optedIn && !flow.declaration.deleting && engineStatus(flow).running === true;

/**
 * Our engine may write directly to this member, which cannot be read now. So Karmada's objects do not show what the
 * member has.
 */
export const mayBeSynced = (flow: Flow, { unreadable }: Pick<Consumer, "unreadable">) =>
  unreadable !== undefined && unreadable.why !== "no-route" && flow.declaration.optedIn;
