import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Gate } from "../auth/gate";
import { guard, isLoopback } from "../auth/guard";
import { limitBody } from "../http/body-limit";
import { isEventStream } from "../http/event-stream-path";
import { type Exchange, exchangeOf } from "../http/exchange";
import { HttpError, internalError } from "../http/http-error";
import { sendError } from "../http/page";
import { probes } from "../http/probes";
import { messageOf, Problem } from "../problem";
import { logUnexpected } from "../unexpected";
import { setHeadersForNext, setSecurityHeaders } from "./headers";
import { type Handler, loadPages } from "./next-handler";
import { Streams } from "./streams";

const BODY_KIB = 1024;
const SOCKET_LIMITS = {
  // A large token comes back as several cookies.
  maxHeaderSize: 64 * 1024,
  requestTimeout: 60_000,
  // Longer than proxies keep an idle connection, so that none is closed just as they reuse it.
  keepAliveTimeout: 95_000,
};

interface Options {
  host: string;
  port: number;
  gate: Gate;
  allowedHosts: string[];
  publicUrl?: URL;
  /** The folder of the standalone build. */
  pages: string;
  /** Whether the first reads of the fleet are still to be answered, well or badly. */
  isLoading(): boolean;
}

export async function startWebServer({ host, port, gate, allowedHosts, publicUrl, pages, isLoading }: Options) {
  const site = {
    hostNames: [host, ...allowedHosts].map((name) => name.toLowerCase()),
    loopback: isLoopback(host),
    publicUrl,
  };
  let handler: Promise<Handler>;
  let pagesLoaded = false;
  const answerProbe = probes(() => pagesLoaded && !isLoading());
  const streams = new Streams(gate.streamsPerUser);

  /** The one way to the API and the pages, so that a new route cannot forget a check. */
  async function serve(exchange: Exchange): Promise<void> {
    const { request, response } = exchange;
    setSecurityHeaders(exchange, publicUrl?.protocol === "https:");
    if (answerProbe(request, response)) return;
    const url = guard(request, site);
    const admission = await gate.admit(exchange, url);
    if (!admission) return;
    await limitBody(request, BODY_KIB);
    const handle = await handler;
    // The client may have left meanwhile, and then nothing would close its stream.
    if (response.destroyed) return;
    const isStream = isEventStream(url);
    if (isStream) streams.add(response, admission);
    setHeadersForNext(exchange, isStream);
    await admission.run(() => handle(request, response));
  }

  function fail(exchange: Exchange, error: unknown): void {
    const { request, response } = exchange;
    // A client that leaves in the middle of its request makes the reading of its body fail.
    if (!(error instanceof HttpError) && error !== request.errored)
      logUnexpected(`answering ${request.url?.split("?")[0]}`, error);
    if (response.headersSent || response.destroyed) response.destroy();
    else sendError(exchange, error instanceof HttpError ? error : internalError(error));
  }

  const server = createServer(SOCKET_LIMITS, (request, response) => {
    const exchange = exchangeOf(request, response);
    serve(exchange).catch((error) => fail(exchange, error));
  });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      error.code === "EADDRINUSE"
        ? `Port ${port} is in use on ${host}.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}.`,
      { nextStep: "Choose another with --port or --host.", cause: error },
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
  pagesLoaded = true;
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return { address: `http://${shown}:${bound}/`, close };
}
