import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";
import { whatIfDown } from "@/server/console/topology";

export const GET = handler(API_OPERATIONS.whatIf, ({ name, limit }) => whatIfDown(currentView(), name, limit));

export * from "@/server/api/only-get";
