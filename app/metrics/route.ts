import { proxyTo } from "@/server/access/rights";
import { currentView, runtime } from "@/server/console/runtime";
import { failureOf, Problem, statusOf } from "@/server/problem";

export const dynamic = "force-dynamic";

/** The metrics name every service and consumer, so they need the rights to see them all. */
export async function GET() {
  try {
    const view = currentView();
    await view.rights.demand(
      { verb: "list", kind: "MultiClusterService" },
      { verb: "list", kind: "ServiceImport" },
      ...(await view.hiddenMembers()).map(proxyTo),
    );
    const { metrics } = runtime();
    if (!metrics) throw new Problem("A snapshot has no metrics.", { status: 404 });
    return new Response(await metrics.render(), { headers: { "Content-Type": metrics.contentType } });
  } catch (error) {
    return Response.json({ error: failureOf(error) }, { status: statusOf(error) ?? 503 });
  }
}
