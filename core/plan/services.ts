import { HUB, itemsIfServed } from "../fleet/reader";
import { hasNoRoute } from "../flow/members";
import type { Consumer, Provider } from "../flow/types";
import { isHeadless } from "../flow/usable";
import { bindingOf, karmadaWorkIn } from "../flow/works";
import { msg, type Text } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { formatTaint } from "../objects/clusters";
import { ANNOTATION, LABEL } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { createdAt } from "../objects/meta";
import { manifestOf } from "../objects/works";
import { excludingTaint } from "../placement/clusters";
import { overrideReads, overridesFor } from "../placement/overrides";
import { onlyKeys } from "../util/collections";
import { foreignIn, type Owned, ownedIn } from "./ownership";
import { isServiceUpToDate, serviceFor, serviceLines, wasMadeFrom } from "./service";
import type { HoldCode, PlanContext } from "./types";
import { workMarks } from "./work";
import { expecting, hold, holdCodeOf, put, remove } from "./writes";

/** Why the Service in a cluster is not ours to write or remove. */
export function hubClaim({ flow }: PlanContext, cluster: string): [HoldCode, Text] | undefined {
  const claim = mechanismOf(flow).syncing.claimOn(flow, cluster);
  return claim && [claim.unknown ? holdCodeOf(claim.unknown) : "karmada-decides", claim.reason];
}

function whyNotCreate(
  context: PlanContext,
  { cluster, record }: Provider | Consumer,
  template: Service,
): [HoldCode, Text] | undefined {
  const { facts, declaration } = context.flow;
  const { syncing } = mechanismOf(context.flow);
  const claim = hubClaim(context, cluster);
  if (claim) return claim;
  const taint = syncing.obeysTaints ? excludingTaint(record, bindingOf(facts, "Service")?.spec.placement) : undefined;
  if (taint)
    return [
      "karmada-decides",
      msg("The taint {taint} excludes this cluster, so no Service is created.", { taint: formatTaint(taint) }),
    ];
  const unread = [...overrideReads(facts), facts.inCluster(HUB, "Cluster")].find(
    (read) => !itemsIfServed<unknown>(read),
  )?.unknown;
  if (unread)
    return [
      holdCodeOf(unread),
      msg("No Service is created until Clusters and override policies can be read. {reason}", {
        reason: unread.message,
      }),
    ];
  const override = overridesFor(facts, template, record)[0]?.policy;
  if (override)
    return [
      "karmada-decides",
      msg("{kind} {name} applies to the Service in this cluster, and only Karmada can apply its overrides.", {
        kind: override.kind,
        name: override.metadata.name,
      }),
    ];
  const since = Math.max(createdAt(declaration.annotated) ?? -Infinity, createdAt(template) ?? -Infinity);
  return syncing.hubMayDeliver(declaration) && context.ages.isYoung(`service ${cluster}`, since)
    ? [
        "grace",
        msg(
          "Fairlead waits for the grace period, in case Karmada delivers the Service. After that, Fairlead creates it.",
        ),
      ]
    : undefined;
}

/**
 * Gives our Service to Karmada in one update, without which its Work would fail. Returns whether Karmada has a Work for
 * it.
 */
export function handOver(context: PlanContext, cluster: string, { object, work: ourWork }: Owned<"Service">): boolean {
  const work = karmadaWorkIn(context.flow, cluster);
  if (!work || ourWork) return false;
  const { name, namespace = "" } = object.metadata;
  const marks = workMarks(work.metadata.name, work.metadata.namespace ?? "");
  const metadata = {
    // Up to v1.9 Karmada knows its objects by labels, which its Work then shows.
    labels: {
      ...onlyKeys(manifestOf(work, "Service")?.metadata.labels ?? {}, [LABEL.workName, LABEL.workNamespace]),
      ...marks.labels,
      [LABEL.appManager]: null,
    },
    annotations: {
      ...marks.annotations,
      [ANNOTATION.owner]: null,
      [ANNOTATION.service]: null,
      [ANNOTATION.kind]: null,
      [ANNOTATION.specHash]: null,
    },
  };
  context.plan.changes.push({
    cluster,
    via: "direct",
    action: "hand-over",
    kind: "Service",
    name,
    reason: msg("Karmada now has a Work for it, and manages it from now on."),
    added: [`label ${LABEL.karmadaManaged}=true`],
    removed: [`annotation ${ANNOTATION.owner}`],
    write: {
      cluster,
      kind: "Service",
      namespace,
      name,
      verb: "patch",
      body: { metadata },
      expect: expecting(object.metadata),
    },
  });
  return true;
}

export function planService(context: PlanContext, member: Provider | Consumer, template: Service): void {
  const { cluster, service } = member;
  const { words } = mechanismOf(context.flow).syncing;
  const [owned] = ownedIn(context, cluster, "Service");
  // If we sent this very spec, it was a webhook that changed whether it is headless, and it would do so again.
  const renamed =
    owned &&
    (owned.object.metadata.name !== template.metadata.name ||
      (isHeadless(owned.object) !== isHeadless(template) && !wasMadeFrom(owned.object, template)));
  if (renamed && !(owned.work && hubClaim(context, cluster))) {
    remove(context, cluster, owned, {
      reason: msg(
        "Its name, or whether it is headless, has changed. Neither can be updated, so it is deleted and created again.",
      ),
      removed: serviceLines(owned.object),
    });
    return;
  }
  if (owned) {
    if (
      handOver(context, cluster, owned) ||
      isServiceUpToDate(context, owned.object, template) ||
      hubClaim(context, cluster)
    )
      return;
    const [before, lines] = [serviceLines(owned.object), serviceLines(template)];
    put(context, cluster, serviceFor(context, template), owned, {
      reason: words.serviceDiffers,
      added: lines.filter((line) => !before.includes(line)),
      removed: before.filter((line) => !lines.includes(line)),
    });
    return;
  }
  const { consumers, providers } = context.flow.declaration;
  if (hasNoRoute(context.flow, cluster) ? !consumers.includes(cluster) : service !== null) return;
  if (foreignIn(context, cluster, "Service").length > 0) return;
  const obstacle = whyNotCreate(context, member, template);
  if (obstacle) {
    hold(context, cluster, ...obstacle);
    return;
  }
  put(context, cluster, serviceFor(context, template), undefined, {
    reason: words.serviceLacking(service === null),
    added: serviceLines(template),
  });
  if (words.slicesFollow && providers.includes(cluster) && service === null)
    hold(context, cluster, "slices-follow", words.slicesFollow);
}
