import { HUB } from "@/core/fleet/reader";
import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import type { PlannedChange } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { logWrite } from "../log";
import type { Reporter } from "./reporter";

const PAST_TENSE = {
  create: "Created",
  update: "Updated",
  delete: "Deleted",
  "hand-over": "Handed over",
  adopt: "Adopted",
};

/** Logs a write that was made, and records it as an Event. With `quiet`, it is not logged to a terminal. */
export function announceWrite(
  { controlPlane }: ConnectedFleet,
  reporter: Reporter,
  key: string,
  change: PlannedChange,
  quiet?: boolean,
): void {
  const service = serviceTopic(parseServiceKey(key));
  const { verb, cluster, kind, namespace, name } = change.write;
  // Endpoints change all day, and would drown out the rest.
  const routine = change.action === "update" && change.kind === "EndpointSlice";
  const subject = `${change.kind} ${change.name} in ${change.cluster}`;
  const message = `${PAST_TENSE[change.action]} ${subject}. ${change.reason}`;
  logWrite(
    { by: "engine", service, verb, cluster: cluster === HUB ? controlPlane : cluster, kind, namespace, name },
    { line: `${service}: ${message}`, routine: routine || quiet },
  );
  if (!routine) reporter.event(key, subject, "Normal", "Synced", message);
}
