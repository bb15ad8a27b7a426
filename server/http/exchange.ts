import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Cookies, parseCookie } from "cookie";

/** One request and its answer. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  cookies: Cookies;
  /** The nonce that scripts and styles need under this answer's Content-Security-Policy. */
  nonce: string;
}

export const exchangeOf = (request: IncomingMessage, response: ServerResponse): Exchange => ({
  request,
  response,
  cookies: parseCookie(request.headers.cookie ?? ""),
  nonce: randomUUID().replaceAll("-", ""),
});

export const wantsPage = ({ request }: Exchange) => request.headers.accept?.includes("text/html") ?? false;

export const bearerOf = ({ request }: Exchange) => /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];

export function redirect({ response }: Exchange, location: string): undefined {
  response.writeHead(303, { Location: location, "Cache-Control": "no-store" }).end();
}
