import type { SelectionView, Topology, WhatIfView } from "@/core/api/types";
import { HUB, latest } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { msg } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { membersIn, type Sightings } from "@/core/topology/members";
import { type Selected, selectionOf } from "@/core/topology/selection";
import { type Choice, topologyOf } from "@/core/topology/topology";
import { whatIf } from "@/core/topology/what-if";
import { LIST_CLUSTERS } from "../access/rights";
import { ExpectedError } from "../expected-error";
import { recentAnswer } from "./recent-answers";
import type { View } from "./view";

async function look(view: View, problems: Sightings["problems"]) {
  const [lack, diagnoses] = await Promise.all([view.rights.lack(LIST_CLUSTERS), view.diagnoses()]);
  const clusters = lack ? [] : await view.clusters();
  const records = (!lack && latest(view.console.fleet.read(HUB, "Cluster", CLUSTER_TOPIC))) || [];
  return { lack, diagnoses, members: membersIn({ diagnoses, clusters, records, problems }) };
}

async function drawTopology(view: View, choice: Choice): Promise<Topology> {
  const { problems, scope } = await view.problems({ services: 0 });
  const { lack, diagnoses, members } = await look(view, problems);
  return topologyOf(diagnoses, members, choice, {
    scope: lack ? sentences(scope, lack, msg("Only the clusters of your services are shown, without regions.")) : scope,
    // All that a snapshot holds is all that its reader asks about.
    partial: scope !== undefined && view.console.live !== undefined,
    loading: view.console.isListing(),
  });
}

export async function fleetTopology(view: View, choice: Choice): Promise<Topology> {
  const [diagnoses, ...limits] = await Promise.all([view.diagnoses(), view.rights.lack(LIST_CLUSTERS), view.scope()]);
  return recentAnswer(diagnoses, ["topology", limits, choice], () => drawTopology(view, choice));
}

export async function servicesOfSelection(view: View, selected: Selected): Promise<SelectionView> {
  const { diagnoses, members } = await look(view, []);
  return selectionOf(diagnoses, members, selected);
}

export async function whatIfDown(view: View, name: string, limit?: number): Promise<WhatIfView> {
  const { problem, loading } = view.console.status();
  // A user who may not list the Clusters is not told which exist.
  const known = problem || loading || !(await view.rights.may(LIST_CLUSTERS)) ? undefined : await view.clusters();
  if (known && !known.some((each) => each.role === "member" && each.name === name))
    throw new ExpectedError(msg("No member named {name} is known.", { name }), { status: 404 });
  const scope = view.console.isListing() ? msg("Some of the fleet is still being read.") : await view.scope();
  return whatIf(await view.diagnoses(), name, { limit, scope });
}
