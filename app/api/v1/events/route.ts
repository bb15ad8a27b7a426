import { API_OPERATIONS } from "@/core/api/operations";
import { eventStream } from "@/server/api/event-stream";
import { handler } from "@/server/api/handler";

export const GET = handler(API_OPERATIONS.events, (_, { request, language }) => eventStream(request, language));

export * from "@/server/api/only-get";
