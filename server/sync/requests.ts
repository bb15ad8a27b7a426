import { declaringObject } from "@/core/fleet/hub";
import type { ServiceId } from "@/core/fleet/service-id";
import { ANNOTATION } from "@/core/objects/keys";
import { isForLackOfReads, type Plan } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { annotate } from "./annotate";

// Two annotations ask the engine to do something once. It clears them when done, so that they apply to nothing later.

export function finishedRequests(fleet: ConnectedFleet, id: ServiceId, { changes, holds }: Plan): string[] {
  const annotations = declaringObject(fleet, id)?.metadata.annotations ?? {};
  const finished = {
    [ANNOTATION.removeServices]: changes.length === 0,
    [ANNOTATION.adopt]: !changes.some(({ action }) => action === "adopt"),
  };
  return Object.entries(finished).flatMap(([key, done]) =>
    key in annotations && done && !holds.some(isForLackOfReads) ? key : [],
  );
}

export async function clearFinishedRequests(fleet: ConnectedFleet, id: ServiceId, plan: Plan): Promise<void> {
  const declared = declaringObject(fleet, id);
  const finished = finishedRequests(fleet, id, plan);
  if (declared && finished.length > 0)
    await annotate(
      fleet,
      { name: "engine", hub: fleet.routes.hub },
      declared,
      Object.fromEntries(finished.map((key) => [key, null])),
      { resourceVersion: declared.metadata.resourceVersion },
    );
}
