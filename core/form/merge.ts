import { difference } from "es-toolkit";
import { sortedUnique } from "../util/collections";
import {
  CLUSTER_FIELDS,
  type ClusterField,
  type Clusters,
  hasCluster,
  namesOf,
  type ServiceForm,
} from "./service-form";

/** An edit under way: the form as it was loaded, and as the user has it. */
export interface Edit {
  baseline: ServiceForm;
  form: ServiceForm;
}

/**
 * Each cluster follows the side that changed it. Undefined where no list can hold both changes: Karmada cannot say
 * "all but one", and it reads an empty list as all.
 */
function mergeClusters(loaded: Clusters, mine: Clusters, theirs: Clusters): Clusters | undefined {
  const named = sortedUnique([loaded, mine, theirs].flatMap((each) => namesOf(each) ?? []));
  const choose = (has: (clusters: Clusters) => boolean) => has(has(mine) === has(loaded) ? theirs : mine);
  const kept = named.filter((name) => choose((clusters) => hasCluster(clusters, name)));
  if (choose((clusters) => clusters === "all")) return kept.length === named.length ? "all" : undefined;
  return kept.length === 0 && mine.length > 0 && theirs.length > 0 ? undefined : kept;
}

/** Lays an edit over the service as it is now. A field in conflict keeps the user's value. */
export function mergeEdit({ baseline, form }: Edit, current: ServiceForm) {
  const merged = { ...current, sync: form.sync === baseline.sync ? current.sync : form.sync };
  const conflicts: ClusterField[] = [];
  for (const field of CLUSTER_FIELDS) {
    const clusters = mergeClusters(baseline[field], form[field], current[field]);
    if (!clusters) conflicts.push(field);
    merged[field] = clusters ?? form[field];
  }
  return { merged, conflicts };
}

/**
 * The user sets fields with the others' changes to them in view, so those fields start again from what is current.
 * This is also how a conflict is settled. Every other field keeps its own baseline.
 */
export function amendEdit({ baseline, form }: Edit, current: ServiceForm, change: Partial<ServiceForm>): Edit {
  const seen = Object.fromEntries(Object.entries(current).filter(([field]) => field in change));
  return { baseline: { ...baseline, ...seen }, form: { ...form, ...change } };
}

/** The names that one list has and the other lacks. */
export const clusterChanges = (from: string[], to: string[]) => ({
  added: difference(to, from),
  removed: difference(from, to),
});

/** The key of the check that reports a conflict. */
export const conflictKey = (field: ClusterField) => `conflict@${field}`;
