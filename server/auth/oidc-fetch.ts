import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { buffer } from "node:stream/consumers";
import type { CustomFetch } from "openid-client";
import { keepAliveAgent } from "../kube/agent";

/** Node's own fetch cannot be given a CA, and ignores HTTPS_PROXY. */
export const oidcFetch =
  (ca?: string): CustomFetch =>
  async (url, { method, headers, body, signal }) => {
    const agent = keepAliveAgent({ cluster: { server: url }, user: {} });
    try {
      const sent = request(url, { method, headers, signal, agent, ca }).end(body?.toString());
      const [answer] = (await once(sent, "response")) as [IncomingMessage];
      const bytes = await buffer(answer);
      return new Response(bytes.length > 0 ? new Uint8Array(bytes) : null, {
        status: answer.statusCode,
        headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]),
      });
    } finally {
      agent.destroy();
    }
  };
