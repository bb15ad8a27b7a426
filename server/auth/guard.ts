import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { msg } from "@/core/language/text";
import { bareHost } from "@/core/objects/addresses";
import { HttpError } from "../http/http-error";

export interface GuardOptions {
  /** Host names that are accepted besides `localhost` and addresses. */
  hostNames: string[];
  /** Whether the server listens on loopback alone. */
  loopback: boolean;
  /** Where browsers find the console, if that is not where it listens. */
  publicUrl?: URL;
}

export const isLoopback = (host: string) =>
  host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));

/** An unknown host name could be a DNS rebinding attack by another site. An IP address cannot be. */
function isOwnHost(url: URL, { hostNames, loopback, publicUrl }: GuardOptions): boolean {
  const host = bareHost(url);
  return (
    isLoopback(host) ||
    hostNames.includes(host) ||
    url.hostname === publicUrl?.hostname ||
    (!loopback && isIP(host) !== 0)
  );
}

function isSameOrigin({ headers, method }: IncomingMessage, url: URL, publicUrl?: URL): boolean {
  if (headers.origin !== undefined) {
    if (!URL.canParse(headers.origin)) return false;
    const { host, origin } = new URL(headers.origin);
    // The public name over plain HTTP is another origin, though its Host is the same.
    return host === publicUrl?.host ? origin === publicUrl.origin : host === url.host;
  }
  // "same-site" is refused: a page on another port of localhost is the same site, and its requests carry our cookie.
  return (
    method === "GET" ||
    method === "HEAD" ||
    [undefined, "same-origin", "none"].includes(headers["sec-fetch-site"] as string | undefined)
  );
}

/** Next.js answers 500 to a path that it cannot decode. */
function hasValidEscapes(target: string): boolean {
  try {
    decodeURIComponent(target.replace(/\?.*/, ""));
    return true;
  } catch {
    return false;
  }
}

/** Checks the Host and then the Origin of every request, before any credential is looked at. Returns its URL. */
export function guard(request: IncomingMessage, options: GuardOptions): URL {
  const { headers } = request;
  const address = `http://${headers.host}${request.url}`;
  if (
    !request.url?.startsWith("/") ||
    !/^[\w.:[\]-]+$/.test(headers.host ?? "") ||
    !URL.canParse(address) ||
    !hasValidEscapes(request.url)
  )
    throw new HttpError(
      400,
      msg("The request has no valid Host or path."),
      msg("Open the link that Fairlead printed."),
    );
  const url = new URL(address);
  if (!isOwnHost(url, options))
    throw new HttpError(
      403,
      msg("This host name is not one that Fairlead serves."),
      msg("Open the link that Fairlead printed, or add the name with --allow-host."),
    );
  if (!isSameOrigin(request, url, options.publicUrl))
    throw new HttpError(
      403,
      msg("Requests from other origins are refused."),
      msg("Use Fairlead's own pages, or send no Origin."),
    );
  return url;
}
