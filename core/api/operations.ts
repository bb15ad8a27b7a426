import { z } from "zod";
import { parseServiceKind } from "../fleet/service-kinds";
import { parseSpan, parseTime } from "../util/time";
import { health } from "./basics";
import * as fleet from "./fleet";
import { DEFAULT_RANGE, ENTRY_TYPES, fleetHistory, history } from "./history";
import { servicePage } from "./list";
import { problemPage } from "./problems";
import { searchResult } from "./search";
import { object, service } from "./service";
import { feedPage, selection, topology, whatIf } from "./topology";

export interface ApiOperation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  path: string;
  summary: string;
  /** The parameters of the path and of the query. */
  input: Input;
  output: Output;
  /** For an answer that is not JSON. */
  mediaType?: string;
}

const get = <Shape extends z.ZodRawShape, Output extends z.ZodType>(
  path: string,
  summary: string,
  input: Shape,
  output: Output,
  mediaType?: string,
) => ({ path, summary, input: z.object(input), output, mediaType });

const text = z.string().optional();
const whole = z.coerce.number<number>().int().min(0).optional();
const named = { namespace: z.string(), name: z.string() };
const kind = z
  .string()
  .refine(parseServiceKind, "kind must be MultiClusterService or ServiceImport")
  .transform(parseServiceKind)
  .optional()
  .describe("MultiClusterService or ServiceImport, where both have the name");
const topologyChoice = {
  namespace: text,
  service: text.describe("NAMESPACE/NAME, or a part of that"),
  health: health.optional(),
  fold: text.describe("The regions to fold, with commas between, or - for none. By default, all of a large fleet's"),
};
const parsed = (parse: (text: string) => number | undefined, hint: string) =>
  z
    .string()
    .refine((value) => parse(value) !== undefined, hint)
    .transform(parse)
    .optional();
const instant = parsed(parseTime, "Give RFC 3339, such as 2026-01-31T02:00:00Z, or epoch milliseconds");
const period = {
  range: parsed(parseSpan, "Give a length of time, such as 90m, 6h or 7d").describe(
    `How far back from \`to\`, such as 6h or 7d. By default, ${DEFAULT_RANGE}`,
  ),
  from: instant.describe("RFC 3339 or epoch milliseconds. It takes the place of `range`"),
  to: instant.describe("By default, now"),
};
const ONE = "/services/{namespace}/{name}";

/** Every route of `/api/v1`. Each request is validated by these, and the OpenAPI document is made from them. */
export const API_OPERATIONS = {
  services: get(
    "/services",
    "A summary of each service, problems first",
    {
      q: text.describe("Anything that /search takes, or the name of one of its clusters"),
      namespace: text,
      cluster: text,
      health: health.optional(),
      offset: whole,
      limit: whole.describe("By default, all"),
    },
    servicePage.extend({ loading: z.boolean(), stale: z.boolean() }),
  ),
  service: get(ONE, "One service, with its diagnosis", { ...named, kind }, service),
  history: get(
    `${ONE}/history`,
    "Its counts, changes, findings and Events over time, also after it is gone",
    { ...named, kind, ...period },
    history,
  ),
  objects: get(
    `${ONE}/objects`,
    "The objects behind it, in every cluster",
    { ...named, kind },
    z.object({ objects: z.array(object) }),
  ),
  object: get(
    `${ONE}/object`,
    "The YAML of one of its objects",
    { ...named, kind, key: z.string().default("") },
    z.object({ yaml: z.string() }),
  ),
  serviceSnapshot: get(`${ONE}/snapshot`, "A snapshot of one service", named, z.never(), "application/gzip"),
  snapshot: get("/snapshot", "A snapshot of all services", {}, z.never(), "application/gzip"),
  clusters: get(
    "/clusters",
    "Each cluster, with its route and freshness",
    {},
    z.object({ clusters: z.array(fleet.cluster) }),
  ),
  cluster: get(
    "/clusters/{name}",
    "What a member provides and consumes, and its problems by root cause",
    { name: z.string() },
    fleet.clusterReport.extend({ cluster: fleet.cluster }),
  ),
  whatIf: get(
    "/clusters/{name}/what-if",
    "What each service would be left with if this member went down",
    { name: z.string(), limit: whole.describe("At most this many services of each outcome. By default, all") },
    whatIf,
  ),
  drains: get("/drains", "Each drained cluster, with who drained it, when, and how far it is out", {}, fleet.drainList),
  problems: get(
    "/problems",
    "Each cause in the fleet with the services that it touches, and the health of Karmada's own parts",
    {
      key: text.describe("Only the problem with this key"),
      limit: whole.describe("At most this many problems. By default, all"),
      services: whole.describe("At most this many services of each. By default, all"),
    },
    problemPage,
  ),
  fleetHistory: get(
    "/history",
    "The fleet's problems and changes over time, with the stretches that were not seen",
    {
      ...period,
      namespace: text,
      service: topologyChoice.service,
      cluster: text,
      problem: text.describe("The key of a problem"),
      type: z.enum(ENTRY_TYPES).optional(),
      limit: whole.describe("At most this many entries. By default, all"),
      services: whole.describe("At most this many services and changes of each. By default, all"),
    },
    fleetHistory,
  ),
  feeds: get(
    "/feeds",
    "What each cluster sends to each other",
    {
      cluster: text.describe("Only those from or to this one"),
      limit: whole.describe("At most this many feeds, the troubled first, and as many services of each"),
    },
    feedPage,
  ),
  topology: get("/topology", "Each member or folded region, and the endpoints between them", topologyChoice, topology),
  topologyServices: get(
    "/topology/services",
    "The services of one node of the topology, or of one arrow",
    {
      ...topologyChoice,
      node: text.describe("The id of a node"),
      from: text.describe("With `to`, the ends of an arrow"),
      to: text,
      limit: whole.describe("At most this many rows in each list. By default, all"),
    },
    selection,
  ),
  search: get(
    "/search",
    "Services by a name, a Pod, an address, a URL or the words of a finding, and clusters by name",
    { q: z.string().default("") },
    searchResult,
  ),
  status: get("/status", "The control plane's name, and any problem in reading it", {}, fleet.status),
  viewer: get("/viewer", "Who is signed in, and what they may not do", {}, fleet.viewer),
  formOptions: get(
    "/form-options",
    "The Services, workloads and clusters that the form offers",
    { service: text.describe("NAMESPACE/NAME of the Service whose Pods are counted") },
    fleet.formOptions,
  ),
  events: get(
    "/events",
    "Server-sent events of { status, services }, naming the services to fetch again",
    {},
    z.never(),
    "text/event-stream",
  ),
  openApi: get("/openapi.json", "This document", {}, z.looseObject({ openapi: z.string() })),
};
