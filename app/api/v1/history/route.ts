import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { fleetHistory } from "@/server/console/history";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.fleetHistory, (query, { language }) =>
  fleetHistory(currentView(), query, language),
);

export * from "@/server/api/only-get";
