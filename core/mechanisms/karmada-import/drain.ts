import { uniq } from "es-toolkit";
import { titleOf } from "../../findings/catalogue/placing";
import { isWorkFor } from "../../fleet/belonging";
import { HUB, latest } from "../../fleet/reader";
import type { Exporting } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { worksIn } from "../../flow/works";
import type { Operation } from "../../form/operations";
import { blocked, type Check, type Proposal } from "../../form/proposal";
import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { isKnownNotReady } from "../../objects/clusters";
import { type DrainRecord, drainRecordOf, entriesBut, entryOf, recording } from "../../objects/drains";
import type { Work } from "../../objects/karmada";
import { LABEL } from "../../objects/keys";
import { named } from "../../objects/meta";
import type { Affinity, Policy } from "../../objects/policies";
import { isSuspended, manifestOf } from "../../objects/works";
import { affinitiesOf, excludes, selectorKeys } from "../../placement/clusters";
import { policyOfNamesake } from "../../placement/policies";
import type { Draining } from "../mechanism";

const groupOf = ({ affinityName = "" }: Pick<Affinity, "affinityName">) => affinityName;

/** Patches `exclude` in each affinity for which `change` gives a new list. */
function excluding({ spec: { placement } }: Policy, change: (affinity: Affinity) => string[] | undefined) {
  const patches = affinitiesOf(placement).flatMap((affinity, index) => {
    const names = change(affinity);
    return names ? [[index, { exclude: names.length > 0 ? names : null }] as const] : [];
  });
  if (patches.length === 0) return {};
  return placement.clusterAffinity
    ? { clusterAffinity: patches[0]?.[1] }
    : { clusterAffinities: Object.fromEntries(patches) };
}

const update = (seen: Policy, record: DrainRecord, placement: object): Operation => ({
  verb: "patch",
  seen,
  body: { metadata: recording(record), spec: { placement } },
});

function exclusion(policy: Policy, cluster: string, mark: { by: string; at: string }): Operation {
  const record = drainRecordOf(policy) as DrainRecord;
  const affinities = affinitiesOf(policy.spec.placement);
  const changed = affinities.length > 0 ? affinities.filter(({ exclude }) => !exclude.includes(cluster)) : [{}];
  const groups = uniq([...(entryOf(record, cluster)?.groups ?? []), ...changed.map(groupOf)]);
  const clusters = [...entriesBut(record, cluster), { name: cluster, ...mark, groups }];
  if (affinities.length === 0)
    return update(policy, { ...record, clusters, wasEmpty: true }, { clusterAffinity: { exclude: [cluster] } });
  const added = ({ exclude }: Affinity) => (exclude.includes(cluster) ? undefined : [...exclude, cluster]);
  return update(policy, { ...record, clusters }, excluding(policy, added));
}

function otherObjects({ id }: Flow, policy: Policy, cluster: string): Check[] {
  const others = policy.spec.resourceSelectors
    .filter(({ kind, name, namespace }) => {
      const isConfined = policy.kind === "PropagationPolicy" || namespace === id.namespace;
      return kind !== "ServiceExport" || name !== id.name || !isConfined;
    })
    .map(({ kind, name }) => (name ? `${kind} ${name}` : msg("other objects of kind {kind}", { kind })));
  if (others.length === 0) return [];
  return [
    {
      key: `places-others@${titleOf(policy)}`,
      severity: "warning",
      message: msg("{policy} also places {objects}, which Karmada would remove from {cluster} until the restore.", {
        policy: titleOf(policy),
        objects: listed(others),
        cluster,
      }),
      fix: msg("Give the ServiceExport a policy of its own."),
    },
  ];
}

/** Karmada takes a while to notice that a member is gone. */
function isDown({ facts }: Flow, cluster: string): boolean {
  const { unknown } = facts.ofService(cluster, "EndpointSlice");
  const record = named(latest(facts.inCluster(HUB, "Cluster")), cluster);
  return isKnownNotReady(record) || unknown?.why === "unreachable";
}

const collectedIn = (flow: Flow, cluster: string) =>
  worksIn(flow.works, cluster).filter(
    (work) =>
      isSuspended(work) &&
      isWorkFor(flow.id, work) &&
      manifestOf(work, "EndpointSlice") &&
      !work.metadata.deletionTimestamp,
  );

/** A MultiClusterService of the same Service has its slices collected in the same Works. */
const isShared = ({ metadata }: Work) => LABEL.mcsName in metadata.labels;

const isStillExported = ({ works }: Flow, cluster: string) =>
  worksIn(works, cluster).some((work) => manifestOf(work, "ServiceExport"));

/** While a cluster that is up has the export, Karmada collects again whatever is deleted. */
const mayReturn = (flow: Flow, cluster: string) =>
  collectedIn(flow, cluster).length > 0 || (isStillExported(flow, cluster) && !isDown(flow, cluster));

const drain: Draining<Exporting>["drain"] = (flow, cluster, mark) => {
  const { facts } = flow;
  const policy = policyOfNamesake(facts, "ServiceExport");
  if (!policy)
    return blocked(
      "no-policy",
      msg("No policy places its ServiceExport. Delete the export in {cluster}.", { cluster }),
    );
  const isOut = excludes(policy.spec.placement, cluster);
  // Karmada gives up a collected Work only once it sees the export go from the member, and can miss that for good.
  const isLeftOver = (work: Work) => isOut && !isStillExported(flow, cluster) && !isShared(work);
  const stuck = collectedIn(flow, cluster).filter((work) => isDown(flow, cluster) || isLeftOver(work));
  const sharedWork: Check = {
    key: "shared-work",
    severity: "warning",
    message: msg("The MultiClusterService of this name shares the Works to delete, and loses these endpoints too."),
  };
  return {
    operations: [
      ...(isOut ? [] : [exclusion(policy, cluster, mark)]),
      ...stuck.map((seen): Operation => ({ verb: "delete", seen })),
    ],
    checks: [...(isOut ? [] : otherObjects(flow, policy, cluster)), ...(stuck.some(isShared) ? [sharedWork] : [])],
    effects: [],
  };
};

function restore({ facts }: Flow<Exporting>, cluster: string): Proposal {
  const policy = policyOfNamesake(facts, "ServiceExport") as Policy;
  const record = drainRecordOf(policy) as DrainRecord;
  const groups = entryOf(record, cluster)?.groups ?? [];
  const without = (affinity: Affinity) =>
    groups.includes(groupOf(affinity)) && affinity.exclude.includes(cluster)
      ? affinity.exclude.filter((name) => name !== cluster)
      : undefined;
  const only = policy.spec.placement.clusterAffinity;
  const isOurs =
    record.wasEmpty &&
    only &&
    without(only)?.length === 0 &&
    only.clusterNames.length + selectorKeys(only).length === 0;
  const placement = isOurs ? { clusterAffinity: null } : excluding(policy, without);
  return {
    operations: [update(policy, { ...record, clusters: entriesBut(record, cluster) }, placement)],
    checks: [],
    effects: [],
  };
}

export const EXPORT_DRAINING = { drain, restore, mayReturn };
