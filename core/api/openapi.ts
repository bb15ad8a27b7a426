import { z } from "zod";
import { failure } from "./basics";
import { API_OPERATIONS, type ApiOperation } from "./operations";

const refusal = z.object({ error: failure });

export function openApiDocument(version: string) {
  const schemas: Record<string, unknown> = {};
  // Later releases may add fields, so no object is closed.
  const jsonSchema = (schema: z.ZodType) => {
    const {
      $schema: _,
      $defs,
      ...rest
    } = JSON.parse(
      JSON.stringify(z.toJSONSchema(schema, { io: "input" })).replaceAll('"#/$defs/', '"#/components/schemas/'),
    );
    Object.assign(schemas, $defs);
    return rest;
  };
  const json = (schema: z.ZodType) => ({ "application/json": { schema: jsonSchema(schema) } });
  const describe = (operationId: string, { path, summary, input, output, mediaType }: ApiOperation) => ({
    operationId,
    summary,
    parameters: Object.entries(input.shape).map(([name, schema]) => {
      const inPath = path.includes(`{${name}}`);
      return { name, in: inPath ? "path" : "query", required: inPath, schema: jsonSchema(schema) };
    }),
    responses: {
      200: { description: summary, content: mediaType ? { [mediaType]: {} } : json(output) },
      default: { description: "The cause, and what to do", content: json(refusal) },
    },
  });
  return {
    openapi: "3.1.0",
    info: { title: "Fairlead", version },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    paths: Object.fromEntries(
      Object.entries(API_OPERATIONS).map(([id, operation]) => [operation.path, { get: describe(id, operation) }]),
    ),
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
