import { z } from "zod";
import type { Operation } from "@/core/api/operations";
import { msg, toJson } from "@/core/language/text";
import { failureOf, Problem, statusOf } from "@/server/problem";
import { requestLanguage } from "../../language";

const NO_STORE = { "Cache-Control": "no-store" };

/** Validates the parameters, and answers with what `read` returns or with `{ error: { message, nextStep } }`. */
export const respond =
  <Input extends z.ZodObject, Output extends z.ZodType>(
    { input }: Operation<Input, Output>,
    read: (input: z.output<Input>, request: Request) => z.output<Output> | Promise<z.output<Output> | Response>,
  ) =>
  async (request: Request, { params }: { params: Promise<object> }): Promise<Response> => {
    const language = await requestLanguage();
    const json = (body: unknown, status = 200) =>
      new Response(toJson(body, language), { status, headers: { ...NO_STORE, "Content-Type": "application/json" } });
    try {
      const query = [...new URL(request.url).searchParams].filter(([, value]) => value);
      const { data, error } = input.safeParse({ ...Object.fromEntries(query), ...(await params) });
      if (error) throw new Problem(msg`The request is not valid: ${z.prettifyError(error)}`, { status: 400 });
      const body = await read(data, request);
      return body instanceof Response ? body : json(body);
    } catch (error) {
      return json({ error: failureOf(error) }, statusOf(error) ?? 503);
    }
  };

export const archiveResponse = (archive: Buffer, name: string) =>
  new Response(new Uint8Array(archive), {
    headers: {
      ...NO_STORE,
      "Content-Type": "application/gzip",
      "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}.tar.gz"`,
    },
  });
