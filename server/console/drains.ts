import { sortBy } from "es-toolkit";
import type { DrainList } from "@/core/api/types";
import type { BatchTargets } from "@/core/change/batch";
import { concernedBy } from "@/core/change/drain";
import type { DrainChange } from "@/core/change/types";
import { leftoversIn } from "@/core/drain/leftovers";
import { drainProgress, restoreProgress } from "@/core/drain/progress";
import { whyStalled } from "@/core/drain/stall";
import { factsOf } from "@/core/fleet/facts";
import { HUB } from "@/core/fleet/reader";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { msg } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import type { Kind } from "@/core/objects/kinds";
import { policiesOf } from "@/core/placement/policies";
import { drainMarks } from "@/core/report/drain-marks";
import { isMisspelling } from "@/core/util/misspelling";
import { LIST_CLUSTERS } from "../access/rights";
import type { Sighting } from "../change/follow";
import { ExpectedError, errorOf, isExpected } from "../expected-error";
import { withReadStatus } from "../fleet/fleet";
import { until } from "../timing";
import type { View } from "./view";

/** A member that hangs is given up on after this time, as it may be the very one to drain. */
const LOAD_TIMEOUT_MS = 12_000;

/** With the MultiClusterServices, these tell which services there are and which clusters provide them. */
const TELLING_KINDS: Kind[] = ["Cluster", "ServiceExport", "ServiceImport", "ResourceBinding", "Work"];

export const drainList = async (view: View): Promise<DrainList> => ({ drains: drainMarks(await view.diagnoses()) });

/** The services that a drain or a restore is about. A list that is still growing would leave some out unseen. */
export async function drainTargets(view: View, change: DrainChange): Promise<BatchTargets> {
  const { fleet, monitor, isListing } = view.console;
  const isReading = () =>
    withReadStatus(fleet, (reader) => {
      for (const { flow } of monitor.all(Infinity)) {
        const facts = factsOf(reader, flow.id, fleet.now());
        facts.ofService(change.cluster, "EndpointSlice");
        if (flow.id.kind === "ServiceImport") policiesOf(facts);
      }
    }).loading;
  await until(() => !isListing() && !view.console.status().progress && !isReading(), LOAD_TIMEOUT_MS, 100);
  const { problem } = view.console.status();
  if (problem) throw errorOf(problem);
  if (isListing()) throw new ExpectedError(msg("The control plane is still being read."));
  const ids = concernedBy(await view.diagnoses(), change);
  const unread = TELLING_KINDS.map((kind) => fleet.read(HUB, kind, CLUSTER_TOPIC).unknown).find(
    (unknown) => unknown && unknown.why !== "not-served",
  );
  const members = fleet.members();
  // A user who may not list the Clusters is not told which exist.
  if (ids.length === 0 && !unread && !members.includes(change.cluster) && (await view.rights.may(LIST_CLUSTERS))) {
    const meant = members.find((name) => isMisspelling(change.cluster, name));
    throw new ExpectedError(msg("No member named {name} is known.", { name: change.cluster }), {
      status: 404,
      nextStep: meant ? msg("Did you mean {name}?", { name: meant }) : undefined,
    });
  }
  const scope = unread ? sentences(msg("Some services may be left out."), unread.message) : await view.scope();
  return { ids: sortBy(ids, [serviceKey]), scope, incomplete: unread !== undefined };
}

/** How far it has got in one service, as this user may see it. */
export async function sightDrain(view: View, { type, cluster }: DrainChange, id: ServiceId): Promise<Sighting> {
  const { fleet } = view.console;
  try {
    const { flow } = (await view.find(id)).seen;
    const progress = (type === "drain" ? drainProgress : restoreProgress)(flow, cluster);
    return {
      ...progress,
      leftovers: leftoversIn(flow, cluster),
      stall: whyStalled(flow, factsOf(fleet, id, fleet.now())),
    };
  } catch (error) {
    if (!isExpected(error)) throw error;
    // The write was made, so this is no failure of it.
    return { outcome: "pending", detail: error.text, blind: true };
  }
}
