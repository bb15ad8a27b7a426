// The floor of a load: it fetches, unpacks and parses the lists whose addresses it is given, and keeps nothing.
import { once } from "node:events";
import { Agent, get, type IncomingMessage } from "node:http";
import { buffer, json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import pLimit from "p-limit";

const agent = new Agent({ keepAlive: true });

async function list(address: string): Promise<void> {
  for (let url: string | undefined = address; url; ) {
    const [response] = (await once(get(url, { agent }), "response")) as [IncomingMessage];
    const bytes = await buffer(response);
    const text: string = (response.headers["content-encoding"] ? gunzipSync(bytes) : bytes).toString();
    const next: string | undefined = JSON.parse(text).metadata.continue;
    url = next && `${address}&continue=${next}`;
  }
}

const addresses = (await json(process.stdin)) as string[];
const start = performance.now();
await pLimit(50).map(addresses, list);
console.log(performance.now() - start);
agent.destroy();
