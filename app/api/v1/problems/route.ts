import { API_OPERATIONS } from "@/core/api/operations";
import { sharedResponse } from "@/server/api/cached-answers";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.problems, async (choice, { language }) =>
  sharedResponse(await currentView().problems(choice), language),
);

export * from "@/server/api/only-get";
