import { API_OPERATIONS } from "@/core/api/operations";
import { servicePageResponse } from "@/server/api/cached-answers";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.services, async (filters, { language }) =>
  servicePageResponse(await currentView().services(filters), language),
);

export * from "@/server/api/only-get";
