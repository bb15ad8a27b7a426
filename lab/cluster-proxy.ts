import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { Agent, createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { LabCredentials } from "./processes/credentials";

const AGGREGATED_PATH = "/apis/cluster.karmada.io/";
const PROXY_PATH = /^\/apis\/cluster\.karmada\.io\/v1alpha1\/clusters\/([^/]+)\/proxy(\/.*)$/;

export interface PassedRequest {
  /** The member that the request is for, or undefined if it is for the control plane. */
  member?: string;
  method: string;
  path: string;
  /** How many bytes of the answer have been sent so far, compressed or not. */
  bytes: number;
}

function refuse(response: ServerResponse, code: number, message: string, details?: object): void {
  if (response.headersSent) response.destroy();
  else
    response
      .writeHead(code, { "Content-Type": "application/json" })
      .end(JSON.stringify({ kind: "Status", apiVersion: "v1", status: "Failure", code, message, details }));
}

/**
 * The server at the control plane's address. It passes each request to a real apiserver, and refuses what Karmada's
 * cluster proxy refuses.
 */
export async function startClusterProxy(
  { server: tls }: LabCredentials,
  hubPort: number,
  memberPort: (name: string) => number | "no-endpoint" | undefined,
) {
  const agent = new Agent({ keepAlive: true, ca: tls.cert });
  const listeners = new Set<(passed: PassedRequest) => void>();
  let answerDelayMs: ((passed: PassedRequest) => number) | undefined;
  let isRefused: ((passed: PassedRequest) => boolean) | undefined;
  let aggregatedRuns = true;
  const aggregatedAnswers = new Set<ServerResponse>();
  const server = createServer(tls, (incoming, response) => {
    const [, member, path = incoming.url ?? "/"] = PROXY_PATH.exec(incoming.url ?? "") ?? [];
    const passed = { member, path, method: incoming.method ?? "", bytes: 0 };
    for (const listener of listeners) listener(passed);
    if (isRefused?.(passed)) return refuse(response, 503, "the server is currently unable to handle the request");
    if (incoming.url?.startsWith(AGGREGATED_PATH)) {
      if (!aggregatedRuns) return refuse(response, 503, "the server is currently unable to handle the request");
      aggregatedAnswers.add(response.on("close", () => aggregatedAnswers.delete(response)));
    }
    const port = member ? memberPort(member) : hubPort;
    if (port === undefined)
      return refuse(response, 404, `clusters.cluster.karmada.io "${member}" not found`, {
        name: member,
        kind: "clusters",
      });
    if (port === "no-endpoint") return refuse(response, 500, `the cluster ${member} has no API endpoint`);
    if (member && path.includes("dryRun=")) return refuse(response, 400, "dryRun is not supported");
    const upstream = request(
      { host: "127.0.0.1", port, path, agent, method: incoming.method, headers: incoming.headers },
      async (answer) => {
        answer.on("error", () => response.destroy());
        const delayMs = answerDelayMs?.(passed);
        if (delayMs) await sleep(delayMs);
        if (response.headersSent) return;
        response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        answer.pipe(response);
        answer.on("data", (chunk) => {
          passed.bytes += chunk.length;
        });
      },
    );
    upstream.on("error", (error) => refuse(response, 503, `error trying to reach the apiserver: ${error.message}`));
    response.on("close", () => response.writableFinished || upstream.destroy());
    incoming.pipe(upstream);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    cutConnections: () => server.closeAllConnections(),
    /** Stops or starts all that karmada-aggregated-apiserver serves: Clusters, and the way to the members. */
    runAggregatedApiserver(runs: boolean) {
      aggregatedRuns = runs;
      if (!runs) for (const answer of aggregatedAnswers) answer.destroy();
    },
    /** Collects the requests that pass from now on. */
    record() {
      const requests: PassedRequest[] = [];
      listeners.add((passed) => requests.push(passed));
      return requests;
    },
    /** Delays answers but not the requests themselves, so a watch can report a write before the writer hears back. */
    delayAnswers(delayMs: typeof answerDelayMs) {
      answerDelayMs = delayMs;
    },
    /** Answers 503 to some requests, and passes the others on. */
    refuseRequests(which: typeof isRefused) {
      isRefused = which;
    },
    close() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}
