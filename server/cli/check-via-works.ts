import type { LiveFleet } from "../fleet/live-fleet";
import { until } from "../timing";
import type { ConnectFlags } from "./options";

const LOAD_TIMEOUT_MS = 12_000;

/** Ends a command before it writes, if --via-works names no Cluster. */
export async function checkViaWorks(fleet: LiveFleet, { viaWorks }: ConnectFlags): Promise<void> {
  if (viaWorks) await until(() => !fleet.isLoading(), LOAD_TIMEOUT_MS);
  const misnamed = fleet.flagProblem();
  if (misnamed) throw misnamed;
}
