import { z } from "zod";
import { memo } from "../util/memo";
import { ANNOTATION } from "./keys";

// The annotation in which drains record what to put back. Later releases must go on reading this version.

const names = z.array(z.string());

const entry = z.looseObject({
  name: z.string(),
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  /** On a MultiClusterService: the drain added the cluster to the consumers. */
  madeConsumer: z.boolean().optional(),
  /** On a policy: the `clusterAffinities` in which the drain excluded it. The one `clusterAffinity` has the name "". */
  groups: names.optional(),
});

const record = z.looseObject({
  version: z.literal(1),
  clusters: z.array(entry),
  /** On a MultiClusterService: its providers with every drain undone, in their order. */
  providers: names.optional(),
  /** The provider list was empty, or the policy had no affinity. */
  wasEmpty: z.boolean().optional(),
});

export type DrainEntry = z.output<typeof entry>;
export type DrainRecord = z.output<typeof record>;

type Annotated = { metadata: { annotations: Record<string, string> } };

const NO_DRAINS: DrainRecord = { version: 1, clusters: [] };

/** Undefined where the annotation is there and cannot be understood. */
export const drainRecordOf = memo(({ metadata }: Annotated): DrainRecord | undefined => {
  const json = metadata.annotations[ANNOTATION.drained];
  if (json === undefined) return NO_DRAINS;
  try {
    return record.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
});

export const entryOf = ({ clusters }: DrainRecord, cluster: string) => clusters.find(({ name }) => name === cluster);

export const entriesBut = ({ clusters }: DrainRecord, cluster: string) =>
  clusters.filter(({ name }) => name !== cluster);

/** The part of a merge patch that stores the record, or removes it with its last drain. */
export const recording = (next: DrainRecord) => ({
  annotations: { [ANNOTATION.drained]: next.clusters.length > 0 ? JSON.stringify(next) : null },
});

/** The annotation without its times, which differ between a preview and its write. */
export const withoutDrainTimes = (json: string) => json.replace(/"at":"[^"]*"/g, "");
