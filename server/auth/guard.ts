import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

export interface GuardOptions {
  token: string;
  /** Host names that are accepted besides `localhost` and addresses. */
  hostNames: string[];
  /** Whether the server listens on loopback alone. */
  loopback: boolean;
}

export type Verdict =
  | { pass: true }
  | { pass?: undefined; signIn: { cookie: string; location: string } }
  | { pass?: undefined; signIn?: undefined; status: 400 | 401 | 403; message: string; nextStep: string };

const digest = (text: string) => createHash("sha256").update(text).digest();
const sameSecret = (given: string | undefined, secret: string) =>
  given !== undefined && timingSafeEqual(digest(given), digest(secret));

export const isLoopback = (host: string) =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));

/** A foreign name could be another site's, rebound to this machine. An address cannot be rebound. */
function isOwnHost({ hostname }: URL, { hostNames, loopback }: GuardOptions): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  return isLoopback(host) || hostNames.includes(host) || (!loopback && isIP(host) !== 0);
}

function isSameOrigin({ headers, method }: IncomingMessage, url: URL): boolean {
  if (headers.origin !== undefined) return URL.canParse(headers.origin) && new URL(headers.origin).host === url.host;
  // Another port of localhost is the same site, and its requests carry our cookie.
  return (
    method === "GET" ||
    method === "HEAD" ||
    [undefined, "same-origin", "none"].includes(headers["sec-fetch-site"] as string | undefined)
  );
}

/** Decides on every request, before Next.js sees it: Host, then Origin, then the token. */
export function guard(request: IncomingMessage, options: GuardOptions): Verdict {
  const { headers } = request;
  const address = `http://${headers.host}${request.url}`;
  if (!request.url?.startsWith("/") || !/^[\w.:[\]-]+$/.test(headers.host ?? "") || !URL.canParse(address))
    return {
      status: 400,
      message: "The request has no valid Host or path.",
      nextStep: "Open the link that Fairlead printed.",
    };
  const url = new URL(address);
  if (!isOwnHost(url, options))
    return {
      status: 403,
      message: "This host name is not one that Fairlead serves.",
      nextStep: "Open the link that Fairlead printed, or add the name with --allow-host.",
    };
  if (!isSameOrigin(request, url))
    return {
      status: 403,
      message: "Requests from other origins are refused.",
      nextStep: "Use Fairlead's own pages, or send no Origin.",
    };

  // Cookies do not tell ports apart, and two consoles may run side by side.
  const cookieName = `fairlead_${url.port}`;
  const cookieValue = digest(`cookie ${options.token}`).toString("base64url");
  const linked = url.searchParams.get("token") ?? undefined;
  if (request.method === "GET" && sameSecret(linked, options.token)) {
    url.searchParams.delete("token");
    return {
      signIn: {
        cookie: `${cookieName}=${cookieValue}; Path=/; HttpOnly; SameSite=Lax`,
        location: `/${url.pathname.replace(/^\/+/, "")}${url.search}`,
      },
    };
  }
  const bearer = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
  const cookies = (headers.cookie ?? "")
    .split(/; */)
    .filter((pair) => pair.startsWith(`${cookieName}=`))
    .map((pair) => pair.slice(cookieName.length + 1));
  if (sameSecret(bearer, options.token) || cookies.some((cookie) => sameSecret(cookie, cookieValue)))
    return { pass: true };
  return {
    status: 401,
    message: "The token is missing or wrong.",
    nextStep:
      "Open the link that `fairlead serve` printed in its terminal. A new one is made at each start, unless FAIRLEAD_TOKEN is set.",
  };
}
