import type { z } from "zod";
import { openApiDocument } from "@/core/api/openapi";
import type { OPERATIONS } from "@/core/api/operations";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import type { Language } from "@/core/language/format";
import { toJson } from "@/core/language/text";
import type { ServiceSummary } from "@/core/report/types";
import { sum } from "@/core/util/collections";
import { memo } from "@/core/util/memo";
import manifest from "@/package.json" with { type: "json" };
import { proxyTo } from "../access/rights";
import { currentView, runtime } from "../console/runtime";
import { snapshotFor } from "../console/snapshot";
import { reportWithRepairs } from "../console/view";
import type { Exchange } from "../http/exchange";
import { Problem } from "../problem";
import { streamEvents } from "./event-stream";

type Operations = typeof OPERATIONS;

/** An answer that is ready to be sent, or that a handler sends itself. */
export type Send = (exchange: Exchange, language: Language) => void;

type Handlers = {
  [Id in keyof Operations]: (
    input: z.output<Operations[Id]["input"]>,
  ) => z.output<Operations[Id]["output"]> | Send | Promise<z.output<Operations[Id]["output"]> | Send>;
};

/** A body's parts are not joined, as short-lived buffers force a collection of the whole heap. */
export const sendText =
  (type: string, body: string | (string | Buffer)[], status = 200, headers = {}): Send =>
  ({ response }) => {
    const parts = typeof body === "string" ? [body] : body;
    response.writeHead(status, {
      "Content-Type": type,
      "Content-Length": sum(parts.map((part) => Buffer.byteLength(part))),
      "Cache-Control": "no-store",
      ...headers,
    });
    for (const part of parts) response.write(part);
    response.end();
  };

const archive = (content: Buffer, name: string) =>
  sendText("application/gzip", [content], 200, {
    "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}.tar.gz"`,
  });

// A summary stays the same object until its service changes, so a page is mostly pasted together.
const jsonOf = memo((summary: ServiceSummary) => memo((language: Language) => toJson(summary, language)));

/** Without its closing brace. As bytes it lies outside the heap, where the collector need not look at it. */
const openReportOf = memo((diagnosis: Diagnosis) =>
  memo((language: Language) => Buffer.from(toJson(reportWithRepairs(diagnosis), language).slice(0, -1))),
);

export const HANDLERS: Handlers = {
  async services(filters): Promise<Send> {
    const { services, ...rest } = await currentView().services(filters);
    return (exchange, language) =>
      sendText(
        "application/json",
        `{"services":[${services.map((each) => jsonOf(each)(language))}],${JSON.stringify(rest).slice(1)}`,
      )(exchange, language);
  },
  async service(asked): Promise<Send> {
    const { seen, personal } = await currentView().serviceParts(asked);
    return (exchange, language) => {
      const own = toJson(personal, language).slice(1);
      sendText("application/json", [openReportOf(seen)(language), own === "}" ? own : `,${own}`])(exchange, language);
    };
  },
  history: (asked) => currentView().history(asked),
  objects: async (asked) => ({ objects: await currentView().objects(asked) }),
  object: async ({ key, ...asked }) => ({ yaml: await currentView().objectYaml(asked, key) }),
  serviceSnapshot: async (id) => archive(await snapshotFor(currentView(), id), `fairlead-${id.namespace}-${id.name}`),
  snapshot: async () => archive(await snapshotFor(currentView()), "fairlead-fleet"),
  clusters: async () => ({ clusters: await currentView().clusters() }),
  cluster: ({ name }) => currentView().cluster(name),
  feeds: (choice) => currentView().feeds(choice),
  search: async ({ q }) => ({ hits: await currentView().search(q) }),
  status: () => runtime().status(),
  viewer: () => currentView().viewer(),
  formOptions: ({ service }) => currentView().formOptions(service),
  events:
    (): Send =>
    ({ response }, language) =>
      streamEvents(runtime(), runtime().console && currentView(), response, language),
  openApi: () => openApiDocument(manifest.version),
};

/** The metrics name every service and consumer, so they need the rights to see them all. */
export async function metricsHandler(): Promise<Send> {
  const view = currentView();
  await view.rights.demand(
    { verb: "list", kind: "MultiClusterService" },
    { verb: "list", kind: "ServiceImport" },
    ...(await view.hiddenMembers()).map(proxyTo),
  );
  const { metrics } = runtime();
  if (!metrics) throw new Problem("A snapshot has no metrics.", { status: 404 });
  return sendText(metrics.contentType, await metrics.render());
}
