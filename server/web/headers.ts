import { WATCHED_STREAM_HEADER } from "../http/event-stream-path";
import type { Exchange } from "../http/exchange";

/** In development, React uses `eval` for its stack traces, and Next.js adds styles that have no nonce. */
const policy = (nonce: string, dev: boolean) =>
  [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    // React renders `style` as an attribute on the server, and an attribute can carry no nonce.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

const HEADERS = {
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Permissions-Policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
};

export function setSecurityHeaders(
  { response, nonce }: Exchange,
  { https, dev }: { https: boolean; dev: boolean },
): void {
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
  response.setHeader("Content-Security-Policy", policy(nonce, dev));
  if (https) response.setHeader("Strict-Transport-Security", "max-age=31536000");
}

/** Overwrites the request headers that Next.js and the routes trust. Call it once the guard has accepted the Origin. */
export function setHeadersForNext({ request: { headers }, response }: Exchange, isWatchedStream: boolean): void {
  // Next.js takes the nonce for its scripts from this header.
  headers["content-security-policy"] = String(response.getHeader("Content-Security-Policy"));
  // Next.js refuses an action whose Origin is not this host, and a proxy may have rewritten Host.
  headers["x-forwarded-host"] = headers.origin ? new URL(headers.origin).host : headers.host;
  // Next.js forwards an action that the page lacks to its own port, and uses this protocol for it.
  headers["x-forwarded-proto"] = "http";
  if (isWatchedStream) headers[WATCHED_STREAM_HEADER] = "1";
  else delete headers[WATCHED_STREAM_HEADER];
}
