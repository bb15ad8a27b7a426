import { HUB } from "@/core/fleet/reader";
import { failureOf } from "../expected-error";
import type { LiveFleet } from "../fleet/live-fleet";
import { complain, note } from "./terminal";

const CHECK_MS = 500;

/** Logs once when a cluster cannot be read, and once when it can be read again. Returns a function that stops this. */
export function reportProblems(fleet: LiveFleet): () => void {
  const told = new Map<string, string>();
  let toldOfFlag: string | undefined;
  const timer = setInterval(() => {
    const misnamed = fleet.flagProblem();
    if (misnamed && misnamed.message !== toldOfFlag) complain(failureOf(misnamed));
    toldOfFlag = misnamed?.message ?? toldOfFlag;
    const hubIsDown = fleet.hubProblem() !== undefined;
    for (const cluster of [HUB, ...(hubIsDown ? [] : fleet.members())]) {
      const { problem } = fleet.contact(cluster);
      const name = cluster === HUB ? fleet.controlPlane : cluster;
      if (problem?.why === "loading" || problem?.why === told.get(cluster)) continue;
      if (problem) {
        told.set(cluster, problem.why);
        complain({
          ...problem,
          message: String(problem.message).includes(name) ? problem.message : `${name}: ${problem.message}`,
        });
      } else if (told.delete(cluster)) note(`${name} can be read again.`);
    }
  }, CHECK_MS);
  return () => clearInterval(timer);
}
