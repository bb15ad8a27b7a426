import { OPERATIONS } from "@/core/api/operations";
import { currentView } from "@/server/console/runtime";
import { snapshotFor } from "@/server/console/snapshot";
import { archiveResponse, respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.snapshot, async () =>
  archiveResponse(await snapshotFor(currentView()), "fairlead-fleet"),
);
