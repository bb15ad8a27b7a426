import { z } from "zod";
import { handler } from "@/server/api/handler";
import { respond } from "@/server/api/responses";
import { currentView, runtime } from "@/server/console/runtime";
import { ExpectedError } from "@/server/expected-error";

export const GET = handler({ input: z.object({}), output: z.never() }, async () => {
  // The metrics name every service and every consumer.
  await currentView().demandWholeFleet();
  const { metrics } = runtime();
  if (!metrics) throw new ExpectedError("A snapshot has no metrics.", { status: 404 });
  return respond(metrics.contentType, await metrics.render());
});

export * from "@/server/api/only-get";
