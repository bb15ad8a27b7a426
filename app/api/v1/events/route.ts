import { eventStream } from "@/server/console/event-stream";
import { runtime } from "@/server/console/runtime";

export const dynamic = "force-dynamic";

export const GET = (request: Request) =>
  new Response(eventStream(runtime(), request.signal), {
    headers: {
      "Content-Type": "text/event-stream",
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
    },
  });
