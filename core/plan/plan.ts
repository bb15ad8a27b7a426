import { whyNotPermitted } from "../fleet/permitted";
import { HUB } from "../fleet/reader";
import { isDrained } from "../flow/drains";
import { hasNoRoute, membersOf, namespaceIsMissing } from "../flow/members";
import type { Flow } from "../flow/types";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";
import { mechanismOf, wantedServiceOf } from "../mechanisms";
import { ANNOTATION } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { adopterOf, planAdoption } from "./adoption";
import { planCopies } from "./copies";
import { removeCopy } from "./copy-writes";
import { CUT_OFF, planThroughOutage } from "./outage";
import { holdersOf, ownedIn, ownerOf, supersededIn } from "./ownership";
import { serviceLines } from "./service";
import { handOver, hubClaim, planService } from "./services";
import { type Intent, PLANNED_KINDS, type Plan, type PlanContext, type PlanOptions } from "./types";
import { hold, holdCodeOf, remove } from "./writes";

function intentOf(flow: Flow): Intent {
  if (flow.declaration.optedIn && !flow.declaration.deleting) return "sync";
  return flow.declaration.annotated?.metadata.annotations[ANNOTATION.removeServices] === "true"
    ? "stop-and-remove-services"
    : "stop";
}

function withdrawCopies(context: PlanContext, cluster: string, reason: Text): void {
  for (const owned of ownedIn(context, cluster, "EndpointSlice")) removeCopy(context, cluster, owned, { reason });
}

function withdrawService(context: PlanContext, cluster: string, reason: Text | undefined): void {
  for (const owned of ownedIn(context, cluster, "Service")) {
    if (handOver(context, cluster, owned)) continue;
    // Deleting what Karmada is about to take over would take the Service away for minutes.
    const claim = reason && hubClaim(context, cluster);
    if (claim) hold(context, cluster, ...claim);
    else if (reason) remove(context, cluster, owned, { reason, removed: serviceLines(owned.object) });
    else
      hold(
        context,
        cluster,
        "service-kept",
        msg("The Service that Fairlead created stays, as clients may still use its cluster IP."),
      );
  }
}

function isWritable(context: PlanContext, { cluster, unreadable }: ReturnType<typeof membersOf>[number]): boolean {
  const { flow } = context;
  if (hasNoRoute(context.flow, cluster)) {
    const unknown = flow.facts.ofService(HUB, "Work").unknown;
    if (unknown)
      hold(context, cluster, holdCodeOf(unknown), msg("Works cannot be read. {reason}", { reason: unknown.message }));
    return !unknown;
  }
  if (unreadable)
    hold(
      context,
      cluster,
      holdCodeOf(unreadable),
      sentences(msg("Nothing is written here. {reason}", { reason: unreadable.message }), unreadable.nextStep),
    );
  else if (namespaceIsMissing(flow, cluster))
    hold(
      context,
      cluster,
      "namespace-missing",
      msg("The namespace {namespace} does not exist here, and Fairlead creates none.", {
        namespace: flow.id.namespace,
      }),
    );
  else return true;
  return false;
}

function withdraw(context: PlanContext, template: Service | undefined): void {
  const { flow, intent } = context;
  const { syncing } = mechanismOf(flow);
  const declared = flow.declaration.annotated && !flow.declaration.deleting;
  const gone = template ? undefined : syncing.words.serviceGone;
  const idle = intent === "sync" ? syncing.whyIdle(flow.declaration) : undefined;
  if (idle) hold(context, undefined, idle.code, idle.reason);
  for (const member of membersOf(flow)) {
    if (member.unreadable && intent !== "sync") isWritable(context, member);
  }
  for (const cluster of holdersOf(flow)) {
    withdrawCopies(
      context,
      cluster,
      gone ?? (declared ? msg("The service is no longer synced.") : syncing.words.declarationGone),
    );
    withdrawService(
      context,
      cluster,
      gone ??
        (intent === "stop-and-remove-services"
          ? msg("Syncing was stopped with the option to remove the Services.")
          : undefined),
    );
  }
}

function deliver(context: PlanContext, template: Service): void {
  const { flow, listsUnknown } = context;
  const { consumers } = flow.declaration;
  const { receiversOf, words } = mechanismOf(flow).syncing;
  const receivers = receiversOf(flow);
  if (words.noConsumers && consumers.length === 0 && !listsUnknown)
    hold(context, undefined, "no-consumers", words.noConsumers);
  const writable = receivers.filter((member) => isWritable(context, member));
  for (const member of writable) planService(context, member, template);
  for (const consumer of flow.consumers.filter((each) => writable.includes(each))) {
    if (isExternalName(template))
      withdrawCopies(context, consumer.cluster, msg("An ExternalName Service has no endpoints."));
    else planCopies(context, consumer);
  }
  if (listsUnknown) {
    hold(context, undefined, holdCodeOf(listsUnknown), words.listsUnknown);
    return;
  }
  for (const cluster of holdersOf(flow).filter((name) => !consumers.includes(name))) {
    withdrawCopies(context, cluster, msg("This cluster is no longer a consumer."));
    // A drained provider will be back, and its NodePort may still have the gateway's open connections.
    if (!receivers.some((member) => member.cluster === cluster) && !isDrained(flow.declaration.drains, cluster))
      withdrawService(context, cluster, words.noLongerReceiver);
  }
}

function removeSupersededWorks(context: PlanContext): void {
  const reason = msg("Fairlead now writes it directly, so only its Work is deleted.");
  for (const cluster of holdersOf(context.flow))
    for (const kind of PLANNED_KINDS)
      for (const owned of supersededIn(context, cluster, kind))
        if (kind !== "Service" || !hubClaim(context, cluster)) remove(context, cluster, owned, { reason });
}

/** What the engine would write for one service, and what it would not. The preview shows this very plan. */
export function planSync(flow: Flow, options: PlanOptions): Plan {
  const plan: Plan = { changes: [], holds: [], covered: [], handedBack: [], otherOwners: [] };
  const { facts, id, declaration } = flow;
  const intent = options.intent ?? intentOf(flow);
  const refusal =
    whyNotPermitted(id, options.namespaces) ??
    (intent === "sync" ? whyNotPermitted(declaration.exported, options.namespaces) : undefined);
  if (refusal) return { ...plan, holds: [{ code: "not-allowed", reason: refusal }] };

  const { syncing } = mechanismOf(flow);
  const { owner, unknown: ownerUnknown } = ownerOf(flow);
  const unknown =
    facts.ofService(HUB, id.kind).unknown ??
    syncing.whyServiceUnknown(flow) ??
    ownerUnknown ??
    (options.cutOff ? CUT_OFF : undefined);
  const template = wantedServiceOf(flow);
  const delivering = template && intent === "sync" && declaration.inEffect && !syncing.whyIdle(declaration);
  if (unknown || !owner) {
    const reason = sentences(
      msg("The control plane cannot be read."),
      unknown?.message ?? msg("It has no kube-system namespace, whose UID Fairlead uses to mark its own objects."),
    );
    if (owner && delivering && !isExternalName(template) && (options.cutOff || unknown?.why === "unreachable"))
      planThroughOutage({ ...options, flow, owner, plan, intent, adopts: () => false, listsUnknown: unknown });
    return { ...plan, holds: [{ code: holdCodeOf(unknown), reason }] };
  }
  const adopts = adopterOf(flow, options);
  const context = { ...options, flow, owner, plan, intent, adopts, listsUnknown: syncing.whyListsUnknown(flow) };
  if (delivering) deliver(context, template);
  else withdraw(context, template);
  if (!context.listsUnknown) removeSupersededWorks(context);
  planAdoption(context);
  return plan;
}
