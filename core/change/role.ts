import type { Diagnosis } from "../diagnosis/diagnose";
import { isPlainHub } from "../fleet/hub";
import { HUB } from "../fleet/reader";
import { blocked, type Check, NOT_EDITABLE, needless, type PreflightContext } from "../form/proposal";
import { hasCluster } from "../form/service-form";
import { msg } from "../language/text";
import { formLookFor } from "../mechanisms/looks";
import { clusterNames } from "../objects/clusters";
import { formOf, proposeEdit } from "./edit";
import type { CheckedProposal, RoleChange } from "./types";

/** Adds one cluster to a service's providers or consumers, or removes it, as an edit of the list as it is now. */
export function proposeRole(
  diagnosis: Diagnosis,
  { verb, field, cluster }: RoleChange,
  context: PreflightContext,
): CheckedProposal {
  const { facts, declaration } = diagnosis.flow;
  const current = formOf(diagnosis.flow);
  if (!current) return NOT_EDITABLE;
  const plainHub = isPlainHub(facts.fleet);
  if (!formLookFor(current.goal, { plainHub }).fields.includes(field))
    return needless(
      msg("Such a service has no list of {field, select, providers {providers} other {consumers}}.", { field }),
    );
  const before = current[field];
  if (hasCluster(before, cluster) === (verb === "add"))
    return needless(
      verb === "add"
        ? msg("{cluster} is a {field, select, providers {provider} other {consumer}} already.", { cluster, field })
        : msg("{cluster} is not a {field, select, providers {provider} other {consumer}}.", { cluster, field }),
    );

  if (before === "all" && !plainHub && !facts.inCluster(HUB, "Cluster").items)
    return blocked("clusters", msg("It lists all clusters, and those cannot be read to spell the list out."));
  const everyCluster = plainHub ? declaration[field] : clusterNames(facts.inCluster(HUB, "Cluster").items ?? []);
  const names = before === "all" ? everyCluster : before;
  const after = verb === "add" ? [...names, cluster] : names.filter((name) => name !== cluster);
  if (after.length === 0)
    return blocked(
      "last",
      msg(
        "{cluster} is its last {field, select, providers {provider} other {consumer}}, and an empty list would mean all clusters.",
        { cluster, field },
      ),
    );
  const spelledOut: Check = {
    key: "spelled-out",
    severity: "warning",
    message: msg("It lists all clusters. The others will be listed by name, so one that joins later is not included."),
  };
  const edit = proposeEdit(diagnosis, { baseline: current, form: { ...current, [field]: after } }, context);
  return before === "all" ? { ...edit, checks: [spelledOut, ...edit.checks] } : edit;
}
