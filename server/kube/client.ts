import type { IncomingMessage } from "node:http";
import { gunzipSync } from "node:zlib";
import { unpackInTurn } from "../event-loop";
import { isExpected } from "../expected-error";
import { connectionError } from "./connection-error";
import { CredentialSource, type Credentials } from "./credentials";
import { type ApiTarget, parseAnswer, responseError } from "./errors";
import { addressOf, type KubeContext } from "./kubeconfig";
import { Transport } from "./transport";

const DEFAULT_TIMEOUT_MS = 15_000;
const LARGE_BYTES = 128 * 1024;

export interface RequestOptions {
  body?: unknown;
  signal?: AbortSignal;
  /** For the whole exchange, so that a silent connection is noticed. */
  timeoutMs?: number;
  /** When a large answer is unpacked: at once, at the head of the queue of a fleet's lists, or by default at its end. */
  turn?: "now" | "next";
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

function readText(response: IncomingMessage, turn?: RequestOptions["turn"]): Promise<string> {
  return new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    response
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject);
  }).then((bytes) => {
    const isZipped = response.headers["content-encoding"] === "gzip";
    // In one go, because a buffer that outlives a turn of the event loop is freed only by collecting the whole heap.
    const unpack = () => (isZipped ? gunzipSync(bytes, { chunkSize: LARGE_BYTES }) : bytes).toString();
    return turn === "now" || (!isZipped && bytes.length < LARGE_BYTES)
      ? unpack()
      : unpackInTurn(unpack, turn === "next");
  });
}

/**
 * Raw JSON over one keep-alive agent. The clients of @kubernetes/client-node drop fields, and make a TLS handshake for
 * every request.
 */
export class ApiClient {
  private constructor(
    readonly target: ApiTarget,
    private readonly credentials: CredentialSource,
    private readonly transport: Transport,
    private readonly prefix = "",
  ) {}

  static forContext(context: KubeContext, label = context.name ?? "the control plane"): ApiClient {
    const transport = new Transport(context.cluster);
    const target = { label, server: addressOf(context.cluster), viaProxy: false, forwarder: transport.forwarder };
    return new ApiClient(target, new CredentialSource(context), transport);
  }

  /** The same connections, aimed at a member through Karmada's cluster proxy. */
  throughProxy(member: string): ApiClient {
    const prefix = `/apis/cluster.karmada.io/v1alpha1/clusters/${encodeURIComponent(member)}/proxy`;
    return new ApiClient({ ...this.target, label: member, viaProxy: true }, this.credentials, this.transport, prefix);
  }

  /** The same apiserver, asked as another user. */
  withToken(token: string): ApiClient {
    return new ApiClient(this.target, this.credentials.withToken(token), this.transport, this.prefix);
  }

  async request<T = unknown>(method: Method, path: string, options: RequestOptions = {}): Promise<T> {
    const text = await readText(await this.open(method, path, options), options.turn).catch((error) => {
      throw connectionError(this.target, error);
    });
    return parseAnswer<T>(this.target, text);
  }

  /** Resolves once the apiserver has accepted the request, with the body still to be read. */
  async open(method: Method, path: string, options: RequestOptions, retried = false): Promise<IncomingMessage> {
    const credentials = this.credentials.get();
    try {
      const response = await this.send(method, path, options, await credentials);
      if ((response.statusCode ?? 0) < 300) return response;
      const text = await readText(response);
      if (response.statusCode === 401 && !retried && this.credentials.reject(credentials))
        return await this.open(method, path, options, true);
      throw responseError(this.target, response, text);
    } catch (error) {
      if (isExpected(error)) throw error;
      // The server closed an idle connection just as we reused it. Only a GET is safe to send again automatically.
      if ((error as { reusedSocket?: boolean }).reusedSocket && method === "GET")
        return this.open(method, path, options, retried);
      throw connectionError(this.target, error);
    }
  }

  close(): void {
    this.transport.close();
  }

  private send(
    method: Method,
    path: string,
    { body, signal, timeoutMs = DEFAULT_TIMEOUT_MS }: RequestOptions,
    { headers, tls }: Credentials,
  ): Promise<IncomingMessage> {
    const payload = body === undefined ? undefined : Buffer.from(JSON.stringify(body));
    const content = payload
      ? {
          "Content-Type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
          "Content-Length": payload.length,
        }
      : path.includes("watch=")
        ? {}
        : { "Accept-Encoding": "gzip" };
    const { url, proxy } = this.transport;
    return new Promise((resolve, reject) => {
      let response: IncomingMessage | undefined;
      const request = this.transport.request(`${url.pathname.replace(/\/$/, "")}${this.prefix}${path}`, tls, {
        method,
        signal,
        headers: { ...headers, ...content, Accept: "application/json", "User-Agent": "fairlead" },
      });
      const deadline = setTimeout(() => {
        const error = Object.assign(new Error("timed out"), { code: "ETIMEDOUT" });
        // A request has no socket until the proxy has opened its tunnel, and destroying it then reports nothing.
        reject(proxy && !request.socket ? proxy.failed(error) : error);
        (response ?? request).destroy(error);
      }, timeoutMs);
      request.on("close", () => clearTimeout(deadline));
      request.on("response", (incoming) => {
        response = incoming;
        resolve(incoming);
      });
      request.on("error", (error: NodeJS.ErrnoException) =>
        reject(Object.assign(error, { reusedSocket: request.reusedSocket && error.code === "ECONNRESET" })),
      );
      request.end(payload);
    });
  }
}
