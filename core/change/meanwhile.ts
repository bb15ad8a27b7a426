import { clusterChanges, conflictKey, type Edit } from "../form/merge";
import type { Check } from "../form/proposal";
import { CLUSTER_FIELDS, type ClusterField, type Clusters, type ServiceForm, sameClusters } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";

// What others changed while the user was editing. No name is cut from these lists, as the user decides by them.

const inFull = (clusters: Clusters) => (clusters === "all" ? msg("all clusters") : listed(clusters, Infinity));

function theirChange(field: ClusterField, from: Clusters, to: Clusters): Text {
  if (from === "all" || to === "all")
    return msg(
      "Someone changed the {field, select, providers {providers} other {consumers}} to {clusters} while you were editing.",
      { field, clusters: inFull(to) },
    );
  const { added, removed } = clusterChanges(from, to);
  return sentences(
    added.length > 0 &&
      msg("Someone added {clusters} to the {field, select, providers {providers} other {consumers}}.", {
        field,
        clusters: inFull(added),
      }),
    removed.length > 0 &&
      msg("Someone removed {clusters} from the {field, select, providers {providers} other {consumers}}.", {
        field,
        clusters: inFull(removed),
      }),
  );
}

/** An error for each conflict, and a note for each other change that the edit keeps. */
export function changesMeanwhile({ baseline, form }: Edit, current: ServiceForm, conflicts: ClusterField[]): Check[] {
  const kept = (field: Check["field"], message: Text): Check => ({
    key: `theirs@${field}`,
    severity: "info",
    field,
    message,
    fix: msg("Your edit keeps that."),
  });
  const lists = CLUSTER_FIELDS.filter((field) => !sameClusters(baseline[field], current[field])).map((field): Check => {
    const message = theirChange(field, baseline[field], current[field]);
    if (!conflicts.includes(field)) return kept(field, message);
    const fix = msg("No list can hold that and your change too. Yours is {mine}, and theirs is {theirs}.", {
      mine: inFull(form[field]),
      theirs: inFull(current[field]),
    });
    return { key: conflictKey(field), severity: "error", field, message, fix };
  });
  if (baseline.sync === current.sync) return lists;
  const message = current.sync
    ? msg("Someone turned this on while you were editing.")
    : msg("Someone turned this off while you were editing.");
  return [...lists, kept("sync", message)];
}
