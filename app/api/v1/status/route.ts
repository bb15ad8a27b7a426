import { OPERATIONS } from "@/core/api/operations";
import { runtime } from "@/server/console/runtime";
import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.status, () => runtime().status());
