import { API_OPERATIONS } from "@/core/api/operations";
import { serviceResponse } from "@/server/api/cached-answers";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.service, async (asked, { language }) =>
  serviceResponse(await currentView().serviceParts(asked), language),
);

export * from "@/server/api/only-get";
