import { OPERATIONS } from "@/core/api/operations";
import { currentView } from "@/server/console/runtime";
import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.services, (filters) => currentView().services(filters));
