import { parseCookie } from "cookie";
import { z } from "zod";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import type { Language } from "@/core/language/format";
import { msg } from "@/core/language/text";
import { readersLanguage } from "@/server/language/languages";
import { runtime } from "../console/runtime";
import { ExpectedError, failureOf, isExpected } from "../expected-error";
import { internalServerError } from "../http/http-error";
import { json } from "./responses";

export const languageOfRequest = ({ headers }: Request) =>
  readersLanguage(
    parseCookie(headers.get("cookie") ?? "")[LANGUAGE_COOKIE],
    headers.has("authorization"),
    headers.get("accept-language"),
  );

/** An empty parameter counts as absent, and one in the path wins over one in the query. */
function parseInput<Input>(schema: z.ZodType<Input>, { searchParams }: URL, inPath: object): Input {
  const inQuery = Object.fromEntries([...searchParams].filter(([, value]) => value));
  const { data, error } = schema.safeParse({ ...inQuery, ...inPath });
  if (error)
    throw new ExpectedError(msg("The request is not valid: {reason}", { reason: z.prettifyError(error) }), {
      status: 400,
      cause: error,
    });
  return data;
}

/**
 * Makes the route handler of an operation. It validates the parameters, and sends what `answer` returns as JSON in the
 * reader's language, unless that is a Response. An error is sent as `{ error: { message, nextStep } }`.
 */
export function handler<Input, Output>(
  operation: { input: z.ZodType<Input>; output: z.ZodType<Output> },
  answer: (
    input: Input,
    context: { request: Request; language: Language },
  ) => NoInfer<Output> | Response | Promise<NoInfer<Output> | Response>,
) {
  return async (request: Request, { params }: { params: Promise<object> }): Promise<Response> => {
    const language = languageOfRequest(request);
    const url = new URL(request.url);
    try {
      const result = await answer(parseInput(operation.input, url, await params), { request, language });
      return result instanceof Response ? result : json(result, language);
    } catch (error) {
      if (!isExpected(error)) runtime().logUnexpected(`answering ${url.pathname}`, error);
      const problem = isExpected(error) ? error : internalServerError(error);
      // An ExpectedError without a status is a cluster that cannot be read.
      return json({ error: failureOf(problem) }, language, problem.details.status ?? 503);
    }
  };
}
