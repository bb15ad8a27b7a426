import { openApiDocument } from "@/core/api/openapi";
import { OPERATIONS } from "@/core/api/operations";
import manifest from "@/package.json";
import { respond } from "../respond";

export const dynamic = "force-dynamic";

export const GET = respond(OPERATIONS.openApi, () => openApiDocument(manifest.version));
