import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.problems, (choice) => currentView().problems(choice));

export * from "@/server/api/only-get";
