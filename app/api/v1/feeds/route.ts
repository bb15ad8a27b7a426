import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.feeds, (choice) => currentView().feeds(choice));

export * from "@/server/api/only-get";
