// Serves a generated fleet as list and watch, at a size that real apiservers on one machine cannot hold.
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { HUB } from "@/core/fleet/reader";
import { KINDS } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import { pause } from "@/server/timing";
import { Lists } from "./lists";
import { type Planned, planFleet, type Size, type Source } from "./model";
import { type Held, objectMaker } from "./objects";

interface Storm {
  perSecond: number;
  seconds: number;
  /** Each change adds or removes an endpoint, so that the counts change too. */
  resizes: boolean;
}

export type Order = { storm: Storm } | { hang: string[] } | "cost" | "listed";
export interface Cost {
  lists: number;
  watches: number;
  others: number;
  openWatches: number;
  bytes: number;
}

const REQUEST =
  /^(?:\/apis\/cluster\.karmada\.io\/v1alpha1\/clusters\/([^/]+)\/proxy)?(?:\/version|\/(?:api|apis\/[^/]+)\/[^/]+(?:\/namespaces\/([^/]+))?\/([a-z]+))$/;
/** As kube-apiserver does. */
const GZIP_FROM_BYTES = 128 * 1024;
const KIND_OF = new Map(Object.entries(KINDS).map(([kind, { plural }]) => [plural, kind]));

const fleet = planFleet(process.argv[2] as Size);
const maker = await objectMaker();
const lists = new Lists(maker.ofFleet(fleet));
const watches = new Map<string, Set<{ namespace?: string; response: ServerResponse }>>();
/** List pages are cached until a change, so that a second load measures Fairlead and not this server. */
const pages = new Map<string, ReturnType<typeof page>>();
/** The first page of each list that was read to its end. One with a limit of 1 only asks for a revision. */
const listed = new Set<string>();
/** A watch that is renewed gets what it missed in between. */
const history = new Map<string, { revision: number; line: string }[]>();
/** The revisions of the objects that have changed. With its old revision, a client would treat an object as unchanged. */
const revisions = new Map<string, string>();
const costs = new Map<string, Cost>();
let revision = 10_000;
let hanging: string[] = [];

const costOf = (cluster: string) =>
  getOrCreate(costs, cluster, () => ({ lists: 0, watches: 0, others: 0, openWatches: 0, bytes: 0 }));

const idOf = ({ cluster, kind, namespace, name }: Held) => `${cluster} ${kind} ${namespace}/${name}`;

function current(each: Held) {
  const object = each.make();
  object.metadata.resourceVersion = revisions.get(idOf(each)) ?? object.metadata.resourceVersion;
  return object;
}

function page(key: string, namespace: string | undefined, query: URLSearchParams) {
  const all = lists.select(key, namespace, query);
  const start = Number(query.get("continue"));
  const end = start + Number(query.get("limit") ?? all.length);
  const metadata = { resourceVersion: String(revision), continue: end < all.length ? String(end) : undefined };
  const json = Buffer.from(JSON.stringify({ metadata, items: all.slice(start, end).map(current) }));
  return json.length > GZIP_FROM_BYTES
    ? { body: gzipSync(json, { level: 1 }), headers: { "Content-Encoding": "gzip" } }
    : { body: json, headers: {} };
}

const server = createServer({ keepAliveTimeout: 0 }, ({ url = "" }, response) => {
  const { pathname, searchParams: query } = new URL(url, "http://replay");
  const [matched, cluster = HUB, namespace, plural] = REQUEST.exec(pathname) ?? [];
  const cost = costOf(cluster);
  const key = `${cluster} ${KIND_OF.get(plural ?? "")}`;
  if (hanging.includes(cluster)) return;
  if (!plural) {
    cost.others++;
    response.writeHead(matched ? 200 : 404).end('{"gitVersion":"v1.34.3"}');
  } else if (query.has("watch")) {
    const watch = { namespace, response };
    const group = getOrCreate(watches, key, () => new Set()).add(watch);
    const expire = () => {
      // "close" comes only once a slow reader has it all, and a write before then would throw.
      group.delete(watch);
      response.end();
    };
    const timer = setTimeout(expire, Number(query.get("timeoutSeconds")) * 1000);
    cost.watches++;
    cost.openWatches++;
    response
      .on("close", () => {
        clearTimeout(timer);
        group.delete(watch);
        cost.openWatches--;
      })
      .flushHeaders();
    for (const event of history.get(key) ?? [])
      if (event.revision > Number(query.get("resourceVersion"))) response.write(event.line);
  } else {
    const { body, headers } = getOrCreate(pages, url, () => page(key, namespace, query));
    if (!query.has("continue") && Number(query.get("limit")) > 1) listed.add(url);
    cost.lists++;
    cost.bytes += body.length;
    response.writeHead(200, headers).end(body);
  }
}).listen(0, "127.0.0.1", 4096, () => process.send?.((server.address() as AddressInfo).port));

/** Replaces, adds or removes one address of a healthy service, in its EndpointSlice, Works and copies. Returns the number of events. */
function change(resizes: boolean): number {
  const service = fleet.services[fleet.random(fleet.services.length)] as Planned;
  if (service.fault) return 0;
  const source = service.sources[fleet.random(service.sources.length)] as Source;
  if (!resizes) source.addresses[0] = fleet.nextAddress(source.cluster);
  else if (source.addresses.length % 2 === 0) source.addresses.pop();
  else source.addresses.push(fleet.nextAddress(source.cluster));
  const chain = maker.chainOf(service, source);
  pages.clear();
  for (const each of chain) {
    const { cluster, kind } = each;
    revisions.set(idOf(each), String(++revision));
    const line = `${JSON.stringify({ type: "MODIFIED", object: current(each) })}\n`;
    getOrCreate(history, `${cluster} ${kind}`, () => []).push({ revision, line });
    for (const { response } of watches.get(`${cluster} ${kind}`) ?? []) {
      response.write(line);
      costOf(cluster).bytes += line.length;
    }
  }
  return chain.length;
}

async function storm({ perSecond, seconds, resizes }: Storm): Promise<number> {
  const start = performance.now();
  let sent = 0;
  for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - start) / 1000) {
    while (sent < elapsed * perSecond) sent += change(resizes);
    await pause(10);
  }
  return sent;
}

process.on("disconnect", () => process.exit());
process.on("message", async (order: Order) => {
  if (order === "cost") {
    process.send?.(Object.fromEntries(costs));
    for (const cost of costs.values()) Object.assign(cost, { lists: 0, watches: 0, others: 0, bytes: 0 });
  } else if (order === "listed") {
    process.send?.([...listed]);
    listed.clear();
  } else if ("hang" in order) {
    hanging = order.hang;
    process.send?.(true);
  } else process.send?.(await storm(order.storm));
});
