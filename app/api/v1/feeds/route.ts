import { API_OPERATIONS } from "@/core/api/operations";
import { feedsOf } from "@/core/topology/feeds";
import { handler } from "@/server/api/handler";
import { currentView } from "@/server/console/runtime";

export const GET = handler(API_OPERATIONS.feeds, async (choice) => feedsOf(await currentView().diagnoses(), choice));

export * from "@/server/api/only-get";
