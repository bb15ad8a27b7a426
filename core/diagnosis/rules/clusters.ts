import { atMember, inCluster, inNamesake, inSlices } from "../../findings/evidence";
import { type Details, draft, type Rule } from "../../findings/finding";
import { proxyOutage } from "../../fleet/cluster-proxy";
import { HUB, type Unknown } from "../../fleet/reader";
import { serviceTopic } from "../../fleet/topics";
import { isBystander } from "../../flow/backends";
import { membersOf } from "../../flow/members";
import { mechanismOf } from "../../mechanisms";
import { isKnownNotReady, lacksApi, notReadySince } from "../../objects/clusters";
import { conditionOf } from "../../objects/meta";
import { podsOfDownProvider } from "../../traffic/standing";

const clusterNotReady: Rule = (flow) =>
  membersOf(flow)
    .filter(({ record }) => isKnownNotReady(record))
    .map(({ cluster, record }) => {
      const provides = flow.declaration.providers.includes(cluster);
      return draft(
        "cluster-not-ready",
        { cluster, provides, pods: podsOfDownProvider(flow, cluster) },
        {
          ...atMember(flow, cluster),
          hop: provides ? "backends" : "delivered",
          evidence: inCluster(cluster, "status.conditions[Ready]"),
          quote: conditionOf(record, "Ready")?.message,
          recordedAt: notReadySince(record),
        },
      );
    });

const unreadable = (cluster: string, { why, message, nextStep, part }: Unknown, details: Details) =>
  draft(
    "cluster-unreadable",
    { cluster, reason: message, nextStep, behindKarmada: part !== undefined, loading: why === "loading" },
    { ...details, part },
  );

const clusterUnreadable: Rule = (flow) => {
  const { facts, id, declaration } = flow;
  const drafts = membersOf(flow).flatMap(({ cluster, unreadable: unknown }) =>
    unknown
      ? unreadable(cluster, unknown, {
          ...atMember(flow, cluster),
          hop: declaration.providers.includes(cluster) ? "backends" : "delivered",
          evidence: inSlices(flow, cluster, "endpoints"),
        })
      : [],
  );

  // An unreadable control plane is reported only where the declaration or its clusters cannot be told without it.
  const own = facts.ofService(HUB, id.kind).unknown;
  const incomplete = mechanismOf(flow).diagnosing.whyListsIncomplete(flow);
  const unknown = (own?.why === "not-served" ? undefined : own) ?? incomplete;
  if (unknown) {
    const cluster = facts.fleet.controlPlane;
    drafts.push(
      unreadable(cluster, (!own && proxyOutage(facts.fleet, serviceTopic(id))) || unknown, {
        cluster,
        evidence: inNamesake(flow, HUB, id.kind, "spec"),
      }),
    );
  }
  return drafts;
};

const endpointSliceApiMissing: Rule = (flow) =>
  membersOf(flow)
    .filter(({ cluster, record }) => {
      const read = flow.facts.ofService(cluster, "EndpointSlice");
      return read.unknown?.why === "not-served" || (!read.items?.length && lacksApi(record, "EndpointSlice"));
    })
    .map(({ cluster, record }) =>
      draft(
        "endpointslice-api-missing",
        { cluster, version: record?.status.kubernetesVersion },
        {
          ...atMember(flow, cluster),
          severity: isBystander(flow, cluster) ? "info" : undefined,
          evidence: inCluster(cluster, "status.apiEnablements"),
        },
      ),
    );

export const CLUSTER_RULES: Rule[] = [clusterNotReady, clusterUnreadable, endpointSliceApiMissing];
