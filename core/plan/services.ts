import { HUB, itemsIfServed } from "../fleet/reader";
import { annotated } from "../flow/declaration";
import { hasNoRoute } from "../flow/members";
import type { Consumer, Provider } from "../flow/types";
import { isHeadless } from "../flow/usable";
import { bindingOf, serviceWorkIn } from "../flow/works";
import { msg, type Text } from "../language/text";
import { excludingTaint, formatTaint } from "../objects/clusters";
import type { Work } from "../objects/karmada";
import { ANNOTATION, LABEL } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { createdAt } from "../objects/meta";
import { isFairleadWork } from "../objects/ours";
import { selectsResource } from "../objects/selectors";
import { targetsOf } from "../objects/works";
import { type Owned, ownedIn } from "./ownership";
import { isServiceUpToDate, serviceFor, serviceLines } from "./service";
import type { Context, HoldCode } from "./types";
import { expecting, hold, holdCodeOf, put, remove, workMarks } from "./writes";

/** Karmada's Work for the Service in a cluster, as opposed to ours. */
export function karmadaWorkIn({ flow }: Context, cluster: string): Work | undefined {
  const work = serviceWorkIn(flow, cluster, flow.declaration.consumerServiceName);
  return work && !isFairleadWork(work) && !work.metadata.deletionTimestamp ? work : undefined;
}

/** Whether Karmada wants, or may want, the Service in a cluster. Not knowing counts as yes. */
export function karmadaClaim(context: Context, cluster: string): [HoldCode, Text] | undefined {
  const { facts, declaration } = context.flow;
  if (declaration.plainHub) return undefined;
  const unread = [facts.ofService(HUB, "ResourceBinding"), facts.ofService(HUB, "Work")].find(
    (read) => !read.items,
  )?.unknown;
  if (unread)
    return [
      holdCodeOf(unread),
      msg`The Service is left alone until Karmada's bindings and Works can be read. ${unread.message}`,
    ];
  const bound =
    targetsOf(bindingOf(facts, "Service", declaration.consumerServiceName)).includes(cluster) ||
    karmadaWorkIn(context, cluster);
  return bound
    ? ["karmada-decides", msg`Karmada has bound the Service to this cluster, so it is Karmada's to deliver.`]
    : undefined;
}

function whyNotCreate(
  context: Context,
  { cluster, record }: Provider | Consumer,
  template: Service,
): [HoldCode, Text] | undefined {
  const { facts, declaration } = context.flow;
  const claim = karmadaClaim(context, cluster);
  if (claim) return claim;
  // An import that was placed here has tolerated the taint, and so would its derived Service.
  const taint = declaration.mode === "import" ? undefined : excludingTaint(record);
  if (taint)
    return ["karmada-decides", msg`The taint ${formatTaint(taint)} excludes this cluster, so no Service is created.`];
  const reads = [facts.inNamespace(HUB, "OverridePolicy"), facts.inCluster(HUB, "ClusterOverridePolicy")];
  const unread = [...reads, facts.inCluster(HUB, "Cluster")].find((read) => !itemsIfServed<unknown>(read))?.unknown;
  if (unread)
    return [
      holdCodeOf(unread),
      msg`No Service is created until Clusters and override policies can be read. ${unread.message}`,
    ];
  const override = reads
    .flatMap((read) => [...(read.items ?? [])])
    .find(
      ({ spec: { resourceSelectors } }) =>
        resourceSelectors.length === 0 || resourceSelectors.some((selector) => selectsResource(selector, template)),
    );
  if (override)
    return [
      "karmada-decides",
      msg`${override.kind} ${override.metadata.name} selects the Service, so only Karmada can make it right.`,
    ];
  const since = Math.max(createdAt(annotated(context.flow)) ?? -Infinity, createdAt(template) ?? -Infinity);
  const karmadaMay =
    declaration.accepted && declaration.mode !== "load-balancer" && declaration.serviceImport?.spec.type !== "Headless";
  return karmadaMay && context.ages.isYoung(`service ${cluster}`, since)
    ? ["grace", msg`Karmada has the grace to deliver the Service. After that Fairlead does.`]
    : undefined;
}

/** Gives our Service to Karmada in one update, without which its Work would fail. Returns whether Karmada has a Work for it. */
export function handOver(context: Context, cluster: string, { object, work: ourWork }: Owned<"Service">): boolean {
  const work = karmadaWorkIn(context, cluster);
  if (!work || ourWork) return false;
  const { name, namespace = "" } = object.metadata;
  const marks = workMarks(work.metadata.name, work.metadata.namespace ?? "");
  const metadata = {
    labels: { ...marks.labels, [LABEL.appManager]: null },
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
    reason: msg`Karmada now has a Work for it, and keeps it from here on.`,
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

export function planService(context: Context, member: Provider | Consumer, template: Service): void {
  const { cluster, service } = member;
  const [owned] = ownedIn(context, cluster, "Service");
  const renamed =
    owned &&
    (owned.object.metadata.name !== template.metadata.name || isHeadless(owned.object) !== isHeadless(template));
  if (renamed && !(owned.work && karmadaClaim(context, cluster))) {
    remove(context, cluster, owned, {
      reason: msg`Its name or its being headless has changed, which no update can do. It is made again.`,
      removed: serviceLines(owned.object),
    });
    return;
  }
  if (owned) {
    if (
      handOver(context, cluster, owned) ||
      isServiceUpToDate(owned.object, template) ||
      karmadaClaim(context, cluster)
    )
      return;
    const [before, lines] = [serviceLines(owned.object), serviceLines(template)];
    put(context, cluster, serviceFor(context, template), owned, {
      reason:
        context.flow.id.kind === "ServiceImport"
          ? msg`It differs from the import.`
          : msg`It differs from the control plane's Service.`,
      added: lines.filter((line) => !before.includes(line)),
      removed: before.filter((line) => !lines.includes(line)),
    });
    return;
  }
  const { consumers, providers, mode, plainHub } = context.flow.declaration;
  if (hasNoRoute(context.flow, cluster) ? !consumers.includes(cluster) : service !== null) return;
  const obstacle = whyNotCreate(context, member, template);
  if (obstacle) {
    hold(context, cluster, ...obstacle);
    return;
  }
  put(context, cluster, serviceFor(context, template), undefined, {
    reason: plainHub
      ? msg`The cluster lacks it.`
      : service === null
        ? msg`The cluster lacks it, and Karmada does not deliver it.`
        : msg`Karmada does not deliver it.`,
    added: serviceLines(template),
  });
  if (mode === "cross-cluster" && providers.includes(cluster) && service === null)
    hold(
      context,
      cluster,
      "slices-follow",
      msg`Its endpoints are copied to the consumers as soon as the new Service has any.`,
    );
}
