import { OPERATIONS } from "@/core/api/operations";
import { currentView } from "@/server/console/runtime";
import { snapshotFor } from "@/server/console/snapshot";
import { archiveResponse, respond } from "../../../../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.serviceSnapshot, async (id) =>
  archiveResponse(await snapshotFor(currentView(), id), `fairlead-${id.namespace}-${id.name}`),
);
