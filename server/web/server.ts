import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { guard, isLoopback, type Verdict } from "../auth/guard";
import { messageOf, Problem } from "../problem";
import { type Handler, loadPages } from "./next-handler";

const SECURITY_HEADERS = {
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
};

interface Options {
  host: string;
  port: number;
  token: string;
  allowedHosts: string[];
  /** The folder of the standalone build. */
  pages: string;
}

/** The texts are our own constants, so they need no escaping. */
function refuse(
  request: IncomingMessage,
  response: ServerResponse,
  { status, message, nextStep }: Extract<Verdict, { status: number }>,
): void {
  const page = request.headers.accept?.includes("text/html");
  response.writeHead(status, {
    "Content-Type": page ? "text/html; charset=utf-8" : "application/json",
    "Cache-Control": "no-store",
    ...(status === 401 ? { "WWW-Authenticate": "Bearer" } : {}),
  });
  response.end(
    page
      ? `<!doctype html><html lang="en"><title>Fairlead</title><body style="font:15px/1.5 system-ui;color:#0f172a;background:#f8fafc"><main style="max-width:34rem;margin:20vh auto"><h1 style="font-size:20px">${message}</h1><p>${nextStep.replace(/`(.+?)`/g, "<code>$1</code>")}</p></main>`
      : JSON.stringify({ error: { message, nextStep } }),
  );
}

export async function startWebServer({ host, port, token, allowedHosts, pages }: Options) {
  const options = {
    token,
    hostNames: [host, ...allowedHosts].map((name) => name.toLowerCase()),
    loopback: isLoopback(host),
  };
  let handler: Promise<Handler>;
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    const verdict = guard(request, options);
    if (verdict.pass) handler.then((handle) => handle(request, response)).catch(() => response.destroy());
    else if (verdict.signIn)
      response
        .writeHead(303, {
          "Set-Cookie": verdict.signIn.cookie,
          Location: verdict.signIn.location,
          "Cache-Control": "no-store",
        })
        .end();
    else refuse(request, response, verdict);
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      error.code === "EADDRINUSE"
        ? `Port ${port} is in use on ${host}.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}.`,
      { nextStep: "Choose another with --port or --host." },
    );
  });
  const bound = (server.address() as AddressInfo).port;
  const close = () => server.close().closeAllConnections();
  // Next.js listens for upgrades on the server that it is given, and those would pass by the guard.
  handler = loadPages(pages, createServer(), host, bound);
  await handler.catch((error) => {
    close();
    throw error;
  });
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return { link: `http://${shown}:${bound}/?token=${encodeURIComponent(token)}`, close };
}
