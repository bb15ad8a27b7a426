import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";
import { fleetTopology } from "@/server/console/topology";

export const GET = handler(API_OPERATIONS.topology, (choice) => fleetTopology(currentView(), choice));

export * from "@/server/api/only-get";
