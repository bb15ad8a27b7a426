import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { runtime } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.status, () => runtime().status());

export * from "@/server/api/only-get";
