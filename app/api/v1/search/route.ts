import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";
import { searchFleet } from "@/server/console/search";

export const GET = handler(API_OPERATIONS.search, ({ q }) => searchFleet(currentView(), q));

export * from "@/server/api/only-get";
