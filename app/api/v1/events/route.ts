import { eventStream } from "@/server/console/event-stream";
import { runtime } from "@/server/console/runtime";

import { requestLanguage } from "../../../language";

export const dynamic = "force-dynamic";

export const GET = async (request: Request) =>
  new Response(eventStream(runtime(), request.signal, await requestLanguage()), {
    headers: {
      "Content-Type": "text/event-stream",
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
