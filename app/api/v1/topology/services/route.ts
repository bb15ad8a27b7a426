import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";
import { servicesOfSelection } from "@/server/console/topology";

export const GET = handler(API_OPERATIONS.topologyServices, (choice) => servicesOfSelection(currentView(), choice));

export * from "@/server/api/only-get";
