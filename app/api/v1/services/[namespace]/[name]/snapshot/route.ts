import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { download } from "@/server/api/responses";
import { historyToSave } from "@/server/console/history";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.serviceSnapshot, async (id) => {
  const view = currentView();
  return download(await view.snapshot(id, await historyToSave(view, id)), `fairlead-${id.namespace}-${id.name}`);
});

export * from "@/server/api/only-get";
