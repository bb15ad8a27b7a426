import { titleOf } from "../../findings/catalogue/placing";
import { portTitle } from "../../findings/catalogue/port-title";
import { inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import type { CrossCluster } from "../../flow/declaration";
import { isSyncing } from "../../flow/engine-status";
import { isWhole } from "../../flow/links";
import { membersOf } from "../../flow/members";
import { readyEndpoints } from "../../objects/slices";
import { policiesOf, selects } from "../../placement/policies";
import { groupBy } from "../../util/collections";
import { namespaceFaults } from "../common/cluster-rules";
import { controllerNotRunning, serviceNotFound } from "../common/karmada-rules";
import { deletionStuck, isPlacementRead, loadBalancerUnserved, unregisteredClusters } from "../common/mcs-rules";
import { explainOwnService } from "../common/service-delivery";
import { oldFieldsOf, unlistedPorts } from "./ignored-fields";

const deprecatedFieldsIgnored: Rule<CrossCluster> = ({ declaration: { mcs, legacy } }) => {
  if (legacy) return [];
  const fields = oldFieldsOf(mcs).map((field) => `spec.${field}`);
  return fields.length > 0
    ? [draft("deprecated-fields-ignored", { fields }, { evidence: inObject(HUB, mcs, fields.join(", ")) })]
    : [];
};

const portsNotFiltered: Rule<CrossCluster> = ({ declaration: { mcs, service } }) => {
  const ports = service ? unlistedPorts(mcs, service).map(portTitle) : [];
  return ports.length > 0
    ? [draft("ports-not-filtered", { ports }, { evidence: inObject(HUB, mcs, "spec.ports") })]
    : [];
};

const policyOverridden: Rule<CrossCluster> = ({ facts, declaration: { accepted, service } }) => {
  if (!accepted || !service) return [];
  return policiesOf(facts)
    .filter((policy) => selects(policy, service))
    .map((policy) =>
      draft(
        "policy-overridden",
        { policy: titleOf(policy) },
        { evidence: inObject(HUB, policy, "spec.resourceSelectors") },
      ),
    );
};

const sliceNameCollision: Rule<CrossCluster> = (flow) => {
  if (!flow.declaration.accepted) return [];
  const slices = flow.providers.flatMap(({ cluster, sources = [] }) => sources.map((slice) => ({ cluster, slice })));
  const shared = [...groupBy(slices, ({ slice }) => slice.metadata.name)].filter(
    ([, holders]) => holders.length > 1 && readyEndpoints(holders.map(({ slice }) => slice)).length > 0,
  );
  const [first] = shared;
  if (!first) return [];
  const [slice, holders] = first;
  const providers = holders.map(({ cluster }) => cluster);
  return flow.consumers.map(({ cluster, links }) =>
    draft(
      "slice-name-collision",
      { cluster, slice, providers },
      {
        cluster,
        providers,
        consumers: [cluster],
        slices: shared.map(([name]) => name),
        covered: isSyncing(flow) && links.every(isWhole),
        evidence: inNamesake(flow, holders[0].cluster, "EndpointSlice", "metadata.name", slice),
      },
    ),
  );
};

const typesConflict: Rule<CrossCluster> = ({ declaration: { mcs } }) =>
  mcs.spec.types.includes("LoadBalancer")
    ? [draft("types-conflict", {}, { evidence: inObject(HUB, mcs, "spec.types") })]
    : [];

const serviceDelivery: Rule<CrossCluster> = (flow) =>
  membersOf(flow).flatMap((member) =>
    explainOwnService(flow, member, { placementRead: isPlacementRead(flow), byMcs: true }),
  );

export const CROSS_CLUSTER_RULES: Rule<CrossCluster>[] = [
  serviceNotFound,
  unregisteredClusters,
  deprecatedFieldsIgnored,
  portsNotFiltered,
  controllerNotRunning,
  typesConflict,
  loadBalancerUnserved,
  deletionStuck,
  policyOverridden,
  namespaceFaults,
  serviceDelivery,
  sliceNameCollision,
];
