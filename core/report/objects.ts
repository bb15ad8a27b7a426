import { isWorkFor } from "../fleet/discover";
import { HUB } from "../fleet/reader";
import { isFairleadWork, membersOf } from "../flow/queries";
import type { Flow, HeldSlice } from "../flow/types";
import type { Work } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import type { FleetObject } from "../objects/kinds";
import type { EndpointSlice } from "../objects/kubernetes";
import { conditionOf } from "../objects/meta";
import { endpointsOf, foreignManager, readyEndpoints } from "../objects/slices";
import { applyFailure, clusterOfWork, isSuspended, scheduleFailure, targetsOf } from "../objects/works";
import { byText, sortedUnique, uniqueBy } from "../util/collections";
import { listed } from "../util/words";
import { showCommand } from "./commands";
import type { ObjectView } from "./types";

function workRole(work: Work): string {
  const kind = work.spec.workload.manifests[0]?.kind;
  const cluster = clusterOfWork(work);
  if (isSuspended(work))
    return kind === "EndpointSlice" ? `Slice collected from ${cluster}` : `Tells ${cluster} to collect`;
  return `${kind === "EndpointSlice" ? "Copy" : kind} for ${cluster}${isFairleadWork(work) ? ", by Fairlead" : ""}`;
}

function sliceRole({ slice, writer, provider = "a former provider" }: HeldSlice): string {
  return {
    local: "Own endpoints",
    foreign: `Managed by ${foreignManager(slice)}`,
    karmada: `Karmada's copy from ${provider}`,
    fairlead: `Fairlead's copy from ${provider}`,
  }[writer];
}

const readiness = (slice: EndpointSlice) => `${readyEndpoints([slice]).length} of ${endpointsOf(slice).length} ready`;

export function objectRows(flow: Flow): ObjectView[] {
  const { fleet } = flow.facts;
  const { mcs, serviceExport, serviceImport, service } = flow.declaration;
  const row = (
    cluster: string,
    { kind, metadata: { name, namespace } }: FleetObject,
    role: string,
    note?: string,
  ): ObjectView => ({
    key: [cluster, kind, namespace, name].join("/"),
    cluster: cluster === HUB ? fleet.controlPlane : cluster,
    kind,
    namespace,
    name,
    role,
    note,
    command: showCommand(fleet, { cluster, kind, namespace, name }),
  });
  const sorted = <T extends FleetObject>(objects: readonly T[] = []) =>
    [...objects].sort(byText(({ metadata }) => `${metadata.namespace} ${metadata.name}`));
  const otherKind = {
    ...flow.id,
    kind: flow.id.kind === "ServiceImport" ? "MultiClusterService" : "ServiceImport",
  } as const;
  const works = sorted(flow.works).filter((work) => isWorkFor(flow.id, work) || !isWorkFor(otherKind, work));
  const memberRows = [
    ...[...flow.providers, ...membersOf(flow)].flatMap((member) =>
      member.service
        ? row(
            member.cluster,
            member.service,
            ANNOTATION.owner in member.service.metadata.annotations ? "Service, made by Fairlead" : "Service",
            member.service.spec.clusterIP,
          )
        : [],
    ),
    ...flow.providers
      .filter(({ verified }) => verified)
      .flatMap(({ cluster, sources = [] }) =>
        sources.map((slice) =>
          row(
            cluster,
            slice,
            sliceRole({ slice, writer: foreignManager(slice) ? "foreign" : "local" }),
            readiness(slice),
          ),
        ),
      ),
    ...flow.consumers.flatMap(({ cluster, slices = [] }) =>
      slices.map((held) => row(cluster, held.slice, sliceRole(held), readiness(held.slice))),
    ),
  ];
  const keyOf = ({ cluster, kind, name }: ObjectView) => `${cluster} ${kind === "Service" ? 0 : 1} ${name}`;
  return [
    ...[mcs, serviceExport, serviceImport].flatMap((object) => (object ? row(HUB, object, "Declaration") : [])),
    ...(service ? [row(HUB, service, "Template")] : []),
    ...sorted(flow.bindings).map((binding) =>
      row(
        HUB,
        binding,
        `Places the ${binding.spec.resource.kind}`,
        scheduleFailure(binding) ?? listed(sortedUnique(targetsOf(binding)), 5),
      ),
    ),
    ...works.map((work) =>
      row(HUB, work, workRole(work), applyFailure(work) ?? (conditionOf(work, "Applied") && "Applied")),
    ),
    ...uniqueBy(memberRows, keyOf).sort(byText(keyOf)),
  ];
}
