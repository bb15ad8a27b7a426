import { once } from "node:events";
import { createServer } from "node:http";
import { type Command, Option } from "commander";
import { bareHost } from "@/core/objects/addresses";
import { isLoopback } from "../auth/guard";
import { ExpectedError, messageOf } from "../expected-error";
import { probes } from "../http/probes";
import { chooseLogFormat, type LogFormat } from "../log";
import type { Metrics } from "../metrics/metrics";
import { logUnexpected } from "../unexpected";
import { parsePort } from "./options";

export interface OperateFlags {
  metricsPort?: number;
  metricsHost: string;
  logFormat: LogFormat;
}

/** The flags for metrics and logs, which the long-running commands share. */
export const withOperateFlags = (command: Command) =>
  command
    .option("--metrics-port <number>", "serve /metrics, /healthz and /readyz there, with no sign-in", parsePort)
    .option("--metrics-host <address>", "the address for --metrics-port", "127.0.0.1")
    .addOption(new Option("--log-format <format>", "the format of stderr").choices(["text", "json"]).default("text"))
    .hook("preAction", (self) => chooseLogFormat(self.opts().logFormat));

/** Serves the metrics and the probes on --metrics-port, if that is given. Returns a function that stops the server. */
export async function serveMetrics(
  { metricsPort: port, metricsHost: host }: OperateFlags,
  metrics: Metrics,
  hasStarted: () => boolean,
): Promise<() => void> {
  if (port === undefined) return () => {};
  const probe = probes(hasStarted);
  const server = createServer(async (request, response) => {
    if (probe(request, response)) return;
    // On loopback, a request for any other host name could be a DNS rebinding attack.
    const asked = URL.canParse(`http://${request.headers.host}`)
      ? bareHost(new URL(`http://${request.headers.host}`))
      : "";
    if (isLoopback(host) && !isLoopback(asked)) return void response.writeHead(403).end("Foreign host\n");

    if (request.url?.split("?")[0] !== "/metrics") return void response.writeHead(404).end("Not found\n");
    try {
      const body = await metrics.render();
      response.writeHead(200, { "Content-Type": metrics.contentType }).end(body);
    } catch (error) {
      logUnexpected("answering /metrics", error);
      response.writeHead(500).end("Internal error\n");
    }
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw new ExpectedError(`Metrics cannot be served on ${host}:${port}: ${messageOf(error)}.`, {
      nextStep: "Choose another with --metrics-port or --metrics-host.",
      cause: error,
    });
  });
  return () => server.close().closeAllConnections();
}
