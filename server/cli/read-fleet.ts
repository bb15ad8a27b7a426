import { serviceTopic } from "@/core/fleet/topics";
import { listed } from "@/core/language/words";
import type { ServiceName } from "@/core/objects/meta";
import { ExpectedError, errorOf } from "../expected-error";
import type { Fleet } from "../fleet/fleet";
import { ListedFleet } from "../fleet/listed-fleet";
import { openSnapshot } from "../snapshot/open";
import { type ConnectFlags, routesFrom } from "./options";
import { note, progress } from "./terminal";

export const notFound = (name: ServiceName, kind = "multi-cluster service") =>
  new ExpectedError(`There is no ${kind} ${serviceTopic(name)}.`, {
    nextStep: "`fairlead diagnose` with no name lists them all.",
  });

export const notAConsumer = (cluster: string, name: ServiceName, consumers: string[]) =>
  new ExpectedError(`${cluster} is not a consumer of ${serviceTopic(name)}.`, {
    nextStep: `Its consumers are ${listed(consumers, 12)}.`,
  });

/** Opens a snapshot, and prints its warnings. */
export async function readSnapshot(path: string) {
  const snapshot = await openSnapshot(path);
  for (const warning of snapshot.warnings) note(warning);
  return snapshot;
}

/** Ends a command whose control plane cannot be used, or whose flags name a member that it does not have. */
export async function demandHub(fleet: ListedFleet, name?: ServiceName): Promise<void> {
  const problem = await fleet.settle(() => fleet.hubProblem(name && serviceTopic(name)));
  if (problem) throw errorOf(problem);
  const misnamed = await fleet.settle(() => fleet.flagProblem());
  if (misnamed) throw misnamed;
}

/** Reads from the live fleet whatever `compute` asks for, and returns its result once nothing is missing. */
export async function readFleet<T>(
  flags: ConnectFlags,
  { name, breadth = name ? "service" : "fleet" }: { name?: ServiceName; breadth?: "service" | "fleet" },
  showProgress: boolean,
  compute: (fleet: Fleet) => T,
): Promise<T> {
  const routes = routesFrom(flags);
  const meter = progress("Reading the fleet");
  const fleet = new ListedFleet(routes, {
    breadth,
    onProgress: showProgress ? meter.update : undefined,
  });
  try {
    await demandHub(fleet, name);
    return await fleet.settle(() => compute(fleet));
  } finally {
    meter.clear();
    fleet.close();
    routes.close();
  }
}
