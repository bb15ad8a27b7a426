import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.formOptions, ({ service }) => currentView().formOptions(service));

export * from "@/server/api/only-get";
