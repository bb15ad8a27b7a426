import type { Flow } from "../flow/types";
import { syncPatch } from "../form/operations";
import { blocked, needless, type Proposal } from "../form/proposal";
import { msg } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { ownerCheck } from "./owner-check";
import { syncLossCheck } from "./sync-loss";

/** Sets or removes the sync annotation alone. Unlike an edit, this works however the service is placed. */
export function proposeOptIn(flow: Flow, sync: boolean): Proposal {
  const { annotated: seen, optedIn } = flow.declaration;
  if (!seen) return blocked("gone", msg("It has no MultiClusterService or ServiceImport that could opt in."));
  if (mechanismOf(flow).look.balancesConnections)
    return blocked(
      "gateway",
      msg("For a load balancer this would open or close the gateway. Do that on its own page."),
    );
  const metadata = syncPatch({ sync: optedIn }, { sync });
  if (!metadata) return needless(sync ? msg("Fairlead syncs it already.") : msg("Fairlead does not sync it."));
  return {
    operations: [{ verb: "patch", seen, body: { metadata } }],
    checks: [...(sync ? [] : syncLossCheck(flow)), ...ownerCheck(seen)],
    effects: [],
  };
}
