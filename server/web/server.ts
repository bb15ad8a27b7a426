import { once } from "node:events";
import { createServer, ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Gate } from "../auth/gate";
import { guard, isLoopback } from "../auth/guard";
import { ExpectedError, messageOf } from "../expected-error";
import { limitBody } from "../http/body-limit";
import { isEventStream } from "../http/event-stream-path";
import { type Exchange, exchangeOf } from "../http/exchange";
import { HttpError, internalServerError } from "../http/http-error";
import { sendError } from "../http/page";
import { probes } from "../http/probes";
import { logUnexpected } from "../unexpected";
import { setHeadersForNext, setSecurityHeaders } from "./headers";
import { type NextOptions, startNext } from "./next-app";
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
  next: NextOptions;
  /** True until the first reads of the fleet have succeeded or failed. */
  isLoading(): boolean;
}

export async function startWebServer({ host, port, gate, allowedHosts, publicUrl, next, isLoading }: Options) {
  const site = {
    hostNames: [host, ...allowedHosts].map((name) => name.toLowerCase()),
    loopback: isLoopback(host),
    publicUrl,
  };
  const dev = next.dev === true;
  let app: ReturnType<typeof startNext>;
  let pagesLoaded = false;
  const answerProbe = probes(() => pagesLoaded && !isLoading());
  const streams = new Streams(gate.streamsPerUser);

  /** Every request passes through here before Next.js sees it, so a new route cannot forget a check. */
  async function serve(exchange: Exchange): Promise<void> {
    const { request, response } = exchange;
    setSecurityHeaders(exchange, { https: publicUrl?.protocol === "https:", dev });
    if (answerProbe(request, response)) return;
    const url = guard(request, site);
    const admission = await gate.admit(exchange, url);
    if (!admission) return;
    await limitBody(request, BODY_KIB);
    const { handle } = await app;
    // The client may have left meanwhile, and then nothing would close its stream.
    if (response.destroyed) return;
    const isStream = isEventStream(url);
    if (isStream) streams.add(response, admission);
    setHeadersForNext(exchange, isStream);
    await admission.run(() => handle(request, response));
  }

  /** The WebSocket of hot reload passes the same checks as a page. */
  async function upgrade(exchange: Exchange, socket: Socket, head: Buffer): Promise<void> {
    const { request, response } = exchange;
    if (!(await gate.admit(exchange, guard(request, site)))) return;
    const { upgrades } = await app;
    response.detachSocket(socket);
    // Next.js begins to listen with its first request. Until then, the browser has to try again.
    if (!upgrades.emit("upgrade", request, socket, head)) socket.destroy();
  }

  function fail(exchange: Exchange, error: unknown): void {
    const { request, response } = exchange;
    // A client that leaves in the middle of its request makes the reading of its body fail.
    if (!(error instanceof HttpError) && error !== request.errored)
      logUnexpected(`answering ${request.url?.split("?")[0]}`, error);
    if (response.headersSent || response.destroyed) response.destroy();
    else sendError(exchange, error instanceof HttpError ? error : internalServerError(error));
  }

  const server = createServer(SOCKET_LIMITS, (request, response) => {
    const exchange = exchangeOf(request, response);
    serve(exchange).catch((error) => fail(exchange, error));
  });
  // Without this listener, as in production, Node treats a request for an upgrade as an ordinary request.
  if (dev)
    server.on("upgrade", (request, socket: Socket, head) => {
      const response = new ServerResponse(request).once("finish", () => socket.end());
      response.assignSocket(socket.on("error", () => socket.destroy()));
      const exchange = exchangeOf(request, response);
      upgrade(exchange, socket, head).catch((error) => fail(exchange, error));
    });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new ExpectedError(
      error.code === "EADDRINUSE"
        ? `Port ${port} is in use on ${host}.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}.`,
      { nextStep: "Choose another with --port or --host.", cause: error },
    );
  });
  const bound = (server.address() as AddressInfo).port;
  const close = () => server.close().closeAllConnections();
  app = startNext(next, host, bound);
  await app.catch((error) => {
    close();
    throw error;
  });
  pagesLoaded = true;
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return { address: `http://${shown}:${bound}/`, close };
}
