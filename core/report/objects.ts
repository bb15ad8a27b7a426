import { sortBy, uniqBy } from "es-toolkit";
import type { ObjectView } from "../api/types";
import { CATALOGUE } from "../findings/catalogue";
import type { Finding } from "../findings/finding";
import { isWorkFor } from "../fleet/belonging";
import { HUB } from "../fleet/reader";
import { SERVICE_KINDS } from "../fleet/service-kinds";
import { membersOf } from "../flow/members";
import type { Flow, HeldSlice } from "../flow/types";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import type { Work } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import type { FleetObject, Kind } from "../objects/kinds";
import type { EndpointSlice } from "../objects/kubernetes";
import { conditionOf } from "../objects/meta";
import { isFairleadWork } from "../objects/ours";
import { endpointsOf, foreignManager, readyIn } from "../objects/slices";
import { applyFailure, clusterOfWork, isSuspended, scheduleFailure, targetsOf } from "../objects/works";
import { sortedUnique } from "../util/collections";
import { citedBy, objectKey } from "./cited";
import { showCommand } from "./commands";

function workRole(work: Work): Text {
  const kind = work.spec.workload.manifests[0]?.kind;
  const cluster = clusterOfWork(work);
  if (isSuspended(work) && (kind === "EndpointSlice" || kind === "MultiClusterService"))
    return kind === "EndpointSlice"
      ? msg("Slice collected from {cluster}", { cluster })
      : msg("Starts the collection of slices from {cluster}", { cluster });
  return msg(
    "{kind, select, EndpointSlice {Copy} other {{kind}}} for {cluster}{byFairlead, select, true {, by Fairlead} other {}}",
    { kind, cluster, byFairlead: isFairleadWork(work) },
  );
}

function sliceRole({ slice, writer, provider }: HeldSlice): Text {
  return {
    local: msg("Own endpoints"),
    foreign: msg("Managed by {manager}", { manager: foreignManager(slice) }),
    karmada: provider
      ? msg("Karmada's copy from {provider}", { provider })
      : msg("Karmada's copy from a former provider"),
    fairlead: provider
      ? msg("Fairlead's copy from {provider}", { provider })
      : msg("Fairlead's copy from a former provider"),
  }[writer];
}

const readiness = (slice: EndpointSlice) =>
  msg("{ready} of {total} ready", { ready: readyIn(slice).length, total: endpointsOf(slice).length });

export function objectRows({ flow, findings }: { flow: Flow; findings: Finding[] }): ObjectView[] {
  const { fleet } = flow.facts;
  const { objects, service } = flow.declaration;
  const row = (
    cluster: string,
    { kind, metadata: { name, namespace } }: { kind: Kind; metadata: { name: string; namespace?: string } },
    role: Text,
    note?: Text,
  ): ObjectView => ({
    key: objectKey({ cluster, kind, namespace, name }),
    cluster: cluster === HUB ? fleet.controlPlane : cluster,
    kind,
    namespace,
    name,
    role,
    note,
    command: showCommand(fleet, { cluster, kind, namespace, name }),
  });
  const sorted = <T extends FleetObject>(objects: readonly T[] = []) =>
    sortBy(objects, [({ metadata }) => `${metadata.namespace} ${metadata.name}`]);
  const isForAnyKind = (work: Work) => SERVICE_KINDS.some((kind) => isWorkFor({ ...flow.id, kind }, work));
  const works = sorted(flow.works).filter((work) => isWorkFor(flow.id, work) || !isForAnyKind(work));
  const memberRows = [
    ...[...flow.providers, ...membersOf(flow)].flatMap((member) =>
      member.service
        ? row(
            member.cluster,
            member.service,
            ANNOTATION.owner in member.service.metadata.annotations ? msg("Service, made by Fairlead") : "Service",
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
  const cited = findings.flatMap((finding) =>
    citedBy(flow, finding).map(({ cluster, kind, ...metadata }) =>
      row(cluster, { kind, metadata }, msg("Named by a finding"), CATALOGUE[finding.code].title),
    ),
  );
  const own = [
    ...objects.map((object) => row(HUB, object, msg("Declaration"))),
    ...(service ? [row(HUB, service, msg("Template"))] : []),
    ...sorted(flow.bindings).map((binding) =>
      row(
        HUB,
        binding,
        msg("Schedules the {kind}", { kind: binding.spec.resource.kind }),
        scheduleFailure(binding) ?? listed(sortedUnique(targetsOf(binding)), 5),
      ),
    ),
    ...works.map((work) =>
      row(HUB, work, workRole(work), applyFailure(work) ?? (conditionOf(work, "Applied") && msg("Applied"))),
    ),
    ...sortBy(uniqBy(memberRows, keyOf), [keyOf]),
  ];
  return uniqBy([...own, ...cited], ({ key }) => key);
}
