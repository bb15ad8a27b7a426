import { uniqBy } from "es-toolkit";
import { APPLIED, inObject } from "../../findings/evidence";
import { type Details, type Draft, draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { DEFAULT_KIND } from "../../fleet/service-kinds";
import { serviceTopic } from "../../fleet/topics";
import { engineStatus, failedWorks, type SyncFailure } from "../../flow/engine-status";
import { membersOf } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { mechanismOf } from "../../mechanisms";
import { ANNOTATION, LABEL, SLICE_MANAGER } from "../../objects/keys";
import { timeOf } from "../../objects/meta";
import { markedIn, ownerIn, ownerOf } from "../../plan/ownership";
import { PLANNED_KINDS } from "../../plan/types";
import { sortedUnique } from "../../util/collections";
import { shellCommand } from "../../util/shell";

const engineNotRunning: Rule = (flow) => {
  const { annotated, optedIn, deleting } = flow.declaration;
  if (!annotated || !optedIn || deleting || !mechanismOf(flow).diagnosing.needsEngine(flow)) return [];
  const { running, lease } = engineStatus(flow);
  if (running !== false) return [];
  const evidence = lease
    ? inObject(HUB, lease, "spec.holderIdentity, spec.renewTime")
    : inObject(HUB, annotated, `metadata.annotations[${ANNOTATION.sync}]`);
  return [draft("engine-not-running", {}, { evidence, since: timeOf(lease?.spec.renewTime) })];
};

/** Deletes the copies that were written directly, and none that a Work has applied. */
function deleteDirectCopies({ id, declaration, facts }: Flow, cluster: string): string {
  const selector = [
    `${LABEL.serviceName}=${declaration.consumerServiceName}`,
    `${LABEL.appManager}=fairlead`,
    `${LABEL.sliceManager}=${SLICE_MANAGER.dispatch}`,
    `!${LABEL.karmadaManaged}`,
  ];
  const { kubectlFlags } = facts.fleet.access(cluster);
  return shellCommand([
    "kubectl",
    ...kubectlFlags,
    "-n",
    id.namespace,
    "delete",
    "endpointslices",
    "-l",
    selector.join(),
  ]);
}

function describeFailure(
  flow: Flow,
  { cluster, cause, reason, names }: SyncFailure,
  evidence: Details["evidence"],
): Draft {
  const details = { cluster, quote: reason, evidence, consumers: [cluster] };
  if (cause !== "altered" && cause !== "contested") {
    const command = cause === "blocked" ? deleteDirectCopies(flow, cluster) : undefined;
    return draft("sync-failing", { cluster, cause, command }, details);
  }
  const copies = names?.filter((name) => name !== flow.declaration.consumerServiceName);
  const slices = copies?.length === 0 ? undefined : (copies ?? []);
  return draft("sync-altered", { cluster, undone: cause === "contested" }, { ...details, slices, awaitsEngine: true });
}

const syncFailing: Rule = (flow) => {
  const { failures, published, running } = engineStatus(flow);
  const drafts = [
    ...(published && running
      ? failures.map((each) => describeFailure(flow, each, inObject(HUB, published, "data")))
      : []),
    ...failedWorks(flow).map((each) => describeFailure(flow, each, inObject(HUB, each.work, APPLIED))),
  ];
  return uniqBy(drafts, ({ code, cluster }) => `${code} ${cluster}`);
};

const ownerDiffers: Rule = (flow) => {
  const { id, declaration } = flow;
  const { optedIn, annotated, deleting } = declaration;
  const holdsCopies = flow.consumers.some(({ slices }) => slices?.some(({ writer }) => writer === "fairlead"));
  if (!annotated || deleting || !(optedIn || holdsCopies)) return [];
  return membersOf(flow).flatMap(({ cluster }) => {
    const marked = PLANNED_KINDS.flatMap((kind) => markedIn(flow, cluster, kind));
    const owner = marked.length > 0 ? ownerOf(flow).owner : undefined;
    const others = owner ? marked.filter((each) => ownerIn(each) !== owner) : [];
    const copies = others.filter(({ object }) => object.kind === "EndpointSlice");
    const shown = copies[0] ?? others[0];
    if (!shown) return [];
    const field = `metadata.annotations[${ANNOTATION.owner}]`;
    const kind = id.kind === DEFAULT_KIND ? [] : ["--kind", id.kind];
    const command = shellCommand([
      "fairlead",
      "sync",
      serviceTopic(id),
      ...kind,
      ...(optedIn ? [] : ["--stop"]),
      "--adopt",
    ]);
    return draft(
      "sync-owner-differs",
      { cluster, objects: others.length, owners: sortedUnique(others.map(ownerIn)), command },
      {
        cluster,
        consumers: [cluster],
        slices: copies.length > 0 ? copies.map(({ object }) => object.metadata.name) : undefined,
        awaitsEngine: optedIn,
        // Where nothing is meant to be synced, it matters only if it leaves endpoints wrong.
        onlyAsCause: !optedIn,
        evidence: shown.work ? inObject(HUB, shown.work, field) : inObject(cluster, shown.object, field),
      },
    );
  });
};

export const ENGINE_RULES: Rule[] = [engineNotRunning, syncFailing, ownerDiffers];
