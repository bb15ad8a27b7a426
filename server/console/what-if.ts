import type { WhatIfView } from "@/core/api/types";
import { msg } from "@/core/language/text";
import { whatIf } from "@/core/topology/what-if";
import { LIST_CLUSTERS } from "../access/rights";
import { Problem } from "../problem";
import type { View } from "./view";

export const isLoading = ({ console }: View) => console.status().loading || console.monitor.isCatchingUp();

export async function whatIfDown(view: View, name: string, limit?: number): Promise<WhatIfView> {
  const { problem, loading } = view.console.status();
  const isUnknown = !problem && !loading && !view.console.fleet.members().includes(name);
  // A user who may not list the Clusters is not told which exist.
  if (isUnknown && (await view.rights.may(LIST_CLUSTERS)))
    throw new Problem(msg("No member named {name} is known.", { name }), { status: 404 });
  const scope = isLoading(view) ? msg("Some of the fleet is still being read.") : await view.scope();
  return whatIf(await view.diagnoses(), name, { limit, scope });
}
