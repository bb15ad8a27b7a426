import { OPERATIONS } from "@/core/api/operations";
import { currentView } from "@/server/console/runtime";
import { respond } from "../../../../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.object, async ({ key, ...asked }) => ({
  yaml: await currentView().objectYaml(asked, key),
}));
