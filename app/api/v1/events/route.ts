import { OPERATIONS } from "@/core/api/operations";
import { eventStream } from "@/server/console/event-stream";
import { currentView, runtime } from "@/server/console/runtime";
import { requestLanguage } from "../../../language";
import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = respond(
  OPERATIONS.events,
  async (_, { signal }) =>
    new Response(eventStream(runtime(), runtime().console && currentView(), signal, await requestLanguage()), {
      headers: {
        "Content-Type": "text/event-stream",
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      },
    }),
);
