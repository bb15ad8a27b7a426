import { unescape as decode } from "node:querystring";
import { z } from "zod";
import { OPERATIONS, type Operation } from "@/core/api/operations";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { msg, toJson } from "@/core/language/text";
import type { Exchange } from "../http/exchange";
import { readersLanguage } from "../language/languages";
import { failureOf, Problem, statusOf } from "../problem";
import { HANDLERS, metricsHandler, sendText } from "./handlers";

interface Route {
  path: string;
  pattern: RegExp;
  input: z.ZodObject;
  handle(input: never): unknown;
}

const route = (path: string, input: z.ZodObject, handle: Route["handle"]): Route => ({
  path,
  input,
  handle,
  pattern: new RegExp(`^${path.replace(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}/?$`),
});

/** Answered here and not by Next.js, whose route handlers cost more than all the work for a request. */
export const ROUTES = [
  ...Object.entries<Operation>(OPERATIONS).map(([id, { path, input }]) =>
    route(`/api/v1${path}`, input, HANDLERS[id as keyof typeof HANDLERS]),
  ),
  route("/metrics", z.object({}), metricsHandler),
];

export const routeOf = ({ pathname }: URL) => ROUTES.find(({ pattern }) => pattern.test(pathname));

function inputOf({ pattern, input }: Route, { pathname, searchParams }: URL) {
  const inPath = Object.entries(pattern.exec(pathname)?.groups ?? {}).map(([name, value]) => [name, decode(value)]);
  const { data, error } = input.safeParse(
    Object.fromEntries([...[...searchParams].filter(([, value]) => value), ...inPath]),
  );
  if (error) throw new Problem(msg`The request is not valid: ${z.prettifyError(error)}`, { status: 400 });
  return data;
}

/** Validates the parameters, and answers with what the handler returns or with `{ error: { message, nextStep } }`. */
export async function answer(found: Route, exchange: Exchange, url: URL): Promise<void> {
  const {
    request: { method, headers },
    response,
    cookies,
  } = exchange;
  const language = readersLanguage(
    cookies[LANGUAGE_COOKIE],
    headers.authorization !== undefined,
    headers["accept-language"],
  );
  const json = (body: unknown, status?: number) =>
    sendText("application/json", toJson(body, language), status)(exchange, language);
  try {
    if (method !== "GET" && method !== "HEAD") {
      response.setHeader("Allow", "GET, HEAD");
      throw new Problem(msg`This route only answers GET.`, { status: 405 });
    }
    const result = await found.handle(inputOf(found, url) as never);
    if (typeof result === "function") result(exchange, language);
    else json(result);
  } catch (error) {
    json({ error: failureOf(error) }, statusOf(error) ?? 503);
  }
}
