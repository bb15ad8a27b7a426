import { openApiDocument } from "@/core/api/openapi";
import { OPERATIONS } from "@/core/api/operations";
import manifest from "@/package.json" with { type: "json" };
import { handler } from "@/server/api/handler";

export const GET = handler(OPERATIONS.openApi, () => openApiDocument(manifest.version));

export * from "@/server/api/only-get";
