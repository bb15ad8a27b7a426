import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { drainList } from "@/server/console/drains";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.drains, () => drainList(currentView()));

export * from "@/server/api/only-get";
