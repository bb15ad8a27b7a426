import { API_OPERATIONS } from "@/core/api/operations";
import { sharedResponse } from "@/server/api/cached-answers";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";
import { fleetTopology } from "@/server/console/topology";

export const GET = handler(API_OPERATIONS.topology, async (choice, { language }) =>
  sharedResponse(await fleetTopology(currentView(), choice), language),
);

export * from "@/server/api/only-get";
