import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { CustomFetch } from "openid-client";
import { Transport } from "../kube/transport";

/** Node's own fetch cannot be given a CA, and ignores HTTPS_PROXY. */
export const oidcFetch =
  (ca?: string): CustomFetch =>
  async (url, { method, headers, body, signal }) => {
    const transport = new Transport({ server: url });
    const { pathname, search } = transport.url;
    try {
      const sent = transport.request(pathname + search, { ca }, { method, headers, signal }).end(body?.toString());
      const [answer] = (await once(sent, "response")) as [IncomingMessage];
      const bytes = await buffer(answer);
      return new Response(bytes.length > 0 ? new Uint8Array(bytes) : null, {
        status: answer.statusCode,
        headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]),
      });
    } finally {
      transport.close();
    }
  };
