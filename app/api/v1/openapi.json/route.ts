import { openApiDocument } from "@/core/api/openapi";
import { API_OPERATIONS } from "@/core/api/operations";
import manifest from "@/package.json" with { type: "json" };
import { handler } from "@/server/api/handler";

export const GET = handler(API_OPERATIONS.openApi, () => openApiDocument(manifest.version));

export * from "@/server/api/only-get";
