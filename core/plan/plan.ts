import { HUB } from "../fleet/reader";
import { namespaceTopic, serviceTopic } from "../fleet/topics";
import { hasNoRoute, membersOf, namespaceIsMissing } from "../flow/queries";
import type { Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { ANNOTATION } from "../objects/keys";
import { clusterOfWork } from "../objects/works";
import { sortedUnique } from "../util/collections";
import { planCopies, removeCopy } from "./copies";
import { ownedIn } from "./ownership";
import { whyNotPermitted } from "./permitted";
import { serviceLines } from "./service";
import { handOver, karmadaClaim, planService } from "./services";
import type { Context, Intent, Plan, PlanOptions } from "./types";
import { hold, holdCodeOf, remove } from "./writes";

function intentOf({ declaration: { optedIn, deleting, mcs } }: Flow): Intent {
  if (optedIn && !deleting) return "sync";
  return mcs?.metadata.annotations[ANNOTATION.removeServices] === "true" ? "stop-and-remove-services" : "stop";
}

function withdrawCopies(context: Context, cluster: string, reason: Text): void {
  for (const owned of ownedIn(context, cluster, "EndpointSlice")) removeCopy(context, cluster, { owned, reason });
}

function withdrawService(context: Context, cluster: string, reason: Text | undefined): void {
  for (const owned of ownedIn(context, cluster, "Service")) {
    if (handOver(context, cluster, owned)) continue;
    // Deleting what Karmada is about to take over would take the Service away for minutes.
    const claim = reason && karmadaClaim(context, cluster);
    if (claim) hold(context, cluster, ...claim);
    else if (reason) remove(context, cluster, owned, { reason, removed: serviceLines(owned.object) });
    else hold(context, cluster, "service-kept", msg`Our Service stays, as clients may hold its address.`);
  }
}

/** Every cluster that holds anything under the service's name. */
function holders({ facts, id, works = [] }: Flow): string[] {
  const topic = serviceTopic(id);
  return sortedUnique([
    ...facts.fleet.holders("EndpointSlice", topic),
    ...facts.fleet.holders("Service", topic),
    ...works.map(clusterOfWork),
  ]);
}

function isWritable(context: Context, { cluster, unreadable }: ReturnType<typeof membersOf>[number]): boolean {
  const { flow } = context;
  if (hasNoRoute(context.flow, cluster)) {
    const unknown = flow.facts.ofService(HUB, "Work").unknown;
    if (unknown) hold(context, cluster, holdCodeOf(unknown), msg`Works cannot be read. ${unknown.message}`);
    return !unknown;
  }
  if (unreadable) hold(context, cluster, holdCodeOf(unreadable), msg`Nothing is written here. ${unreadable.message}`);
  else if (namespaceIsMissing(flow, cluster))
    hold(
      context,
      cluster,
      "namespace-missing",
      msg`The namespace ${flow.id.namespace} does not exist here, and Fairlead creates none.`,
    );
  else return true;
  return false;
}

function planFleet(context: Context): void {
  const { flow, intent } = context;
  const { service: template, mode, mcs, consumers, providers } = flow.declaration;
  if (!template || intent !== "sync" || mode !== "cross-cluster") {
    const gone = template ? undefined : msg`The control plane's Service is gone.`;
    if (intent === "sync" && mcs)
      hold(
        context,
        undefined,
        template ? "not-allowed" : "no-service",
        template ? msg`Only type CrossCluster is synced.` : msg`The control plane has no Service of this name.`,
      );
    for (const member of membersOf(flow)) {
      if (member.unreadable && intent !== "sync") isWritable(context, member);
    }
    for (const cluster of holders(flow)) {
      withdrawCopies(
        context,
        cluster,
        gone ??
          (mcs && !flow.declaration.deleting
            ? msg`The service is no longer synced.`
            : msg`The MultiClusterService is gone.`),
      );
      withdrawService(
        context,
        cluster,
        gone ?? (intent === "stop-and-remove-services" ? msg`Its removal was asked for.` : undefined),
      );
    }
    return;
  }
  const writable = new Set(
    membersOf(flow)
      .filter((member) => isWritable(context, member))
      .map(({ cluster }) => cluster),
  );
  for (const member of membersOf(flow).filter(({ cluster }) => writable.has(cluster)))
    planService(context, member, template);
  for (const consumer of flow.consumers.filter(({ cluster }) => writable.has(cluster))) {
    if (isExternalName(template))
      withdrawCopies(context, consumer.cluster, msg`An ExternalName Service has no endpoints.`);
    else planCopies(context, consumer);
  }
  if (!context.listsProven) {
    hold(
      context,
      undefined,
      holdCodeOf(flow.facts.inCluster(HUB, "Cluster").unknown),
      msg`The list of Clusters cannot be read, so nothing is removed.`,
    );
    return;
  }
  for (const cluster of holders(flow).filter((name) => !consumers.includes(name))) {
    withdrawCopies(context, cluster, msg`This cluster is no longer a consumer.`);
    if (!providers.includes(cluster))
      withdrawService(context, cluster, msg`This cluster neither provides nor consumes any more.`);
  }
}

/** What the engine would write for one MultiClusterService, and what it would not. The preview shows this very plan. */
export function planSync(flow: Flow, options: PlanOptions): Plan {
  const plan: Plan = { changes: [], holds: [], covered: [], handedBack: [] };
  const { facts, id } = flow;
  const refusal =
    id.kind === "MultiClusterService"
      ? whyNotPermitted(id, options.namespaces)
      : msg`Only a MultiClusterService can be synced.`;
  if (refusal) return { ...plan, holds: [{ code: "not-allowed", reason: refusal }] };

  const system = facts.fleet.read(HUB, "Namespace", namespaceTopic("kube-system"));
  const owner = system.items?.[0]?.metadata.uid;
  const unknown =
    facts.ofService(HUB, "MultiClusterService").unknown ?? facts.ofService(HUB, "Service").unknown ?? system.unknown;
  if (unknown || !owner) {
    const reason = msg`The control plane cannot be read. ${unknown?.message ?? msg`It has no kube-system namespace, whose UID marks our objects.`}`;
    return { ...plan, holds: [{ code: holdCodeOf(unknown), reason }] };
  }
  planFleet({
    ...options,
    flow,
    owner,
    plan,
    intent: options.intent ?? intentOf(flow),
    listsProven: facts.inCluster(HUB, "Cluster").items !== undefined,
  });
  return plan;
}
