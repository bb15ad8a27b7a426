import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { download } from "@/server/api/responses";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.snapshot, async () =>
  download(await currentView().snapshot(), "fairlead-fleet"),
);

export * from "@/server/api/only-get";
