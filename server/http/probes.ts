import type { IncomingMessage, ServerResponse } from "node:http";

/**
 * Makes a handler for /healthz and /readyz, which returns whether the request was one of them. Once ready, a process
 * stays ready: all replicas depend on the same apiserver, so its outage would make them all unready at once.
 */
export function probes(hasStarted: () => boolean) {
  let ready = false;
  return ({ method, url = "" }: IncomingMessage, response: ServerResponse): boolean => {
    const [path] = url.split("?");
    if ((method !== "GET" && method !== "HEAD") || (path !== "/healthz" && path !== "/readyz")) return false;
    ready ||= hasStarted();
    const ok = ready || path === "/healthz";
    response
      .writeHead(ok ? 200 : 503, { "Content-Type": "text/plain", "Cache-Control": "no-store" })
      .end(ok ? "ok\n" : "starting\n");
    return true;
  };
}
