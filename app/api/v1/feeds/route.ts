import { OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(OPERATIONS.feeds, (choice) => currentView().feeds(choice));

export * from "@/server/api/only-get";
