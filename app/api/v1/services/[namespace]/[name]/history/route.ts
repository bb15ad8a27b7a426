import { API_OPERATIONS } from "@/core/api/operations";
import { handler } from "@/server/api/handler";
import { serviceHistory } from "@/server/console/history";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.history, ({ range, from, to, ...asked }, { language }) =>
  serviceHistory(currentView(), asked, { range, from, to }, language),
);

export * from "@/server/api/only-get";
