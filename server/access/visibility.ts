import { uniq } from "es-toolkit";
import { type Diagnosis, diagnose } from "@/core/diagnosis/diagnose";
import { internalError } from "@/core/diagnosis/internal-error";
import type { Past } from "@/core/diagnosis/timing";
import { type Finding, hasInternalError } from "@/core/findings/finding";
import type { Held, SuccessfulReads } from "@/core/findings/standing";
import { type FleetReader, HUB, type Read } from "@/core/fleet/reader";
import { SERVICE_KINDS, type ServiceKind, serviceKindDeclaredBy } from "@/core/fleet/service-kinds";
import { parseTopic, serviceTopic } from "@/core/fleet/topics";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { ageing } from "@/core/flow/ages";
import { membersOf } from "@/core/flow/members";
import type { FleetObject, Kind, ObjectOf } from "@/core/objects/kinds";
import { summarize } from "@/core/report/report";
import { getOrCreate } from "@/core/util/collections";
import { memo } from "@/core/util/memo";
import { logUnexpected } from "../unexpected";
import { describeLack, forbidden, proxyTo } from "./rights";

/** Kinds on the control plane whose objects hold data from member clusters. */
const RELAYED: Kind[] = ["Work", "EndpointSlice", "ConfigMap", "TrafficEvent"];

/** The fleet with some member clusters hidden. The diagnosis treats them as clusters that cannot be read. */
export function withoutMembers(fleet: FleetReader, hidden: string[]): FleetReader {
  const [first] = hidden;
  if (!first) return fleet;
  const refusal = (member: string) =>
    ({
      unknown: { why: "forbidden", message: describeLack(proxyTo(member)), nextStep: forbidden("").details.nextStep },
    }) as const;
  return wrapReader(fleet, {
    read: (cluster, kind, topic) =>
      hidden.includes(cluster)
        ? refusal(cluster)
        : cluster === HUB && RELAYED.includes(kind)
          ? refusal(first)
          : fleet.read(cluster, kind, topic),
    holders: (kind, topic) => fleet.holders(kind, topic).filter((member) => !hidden.includes(member)),
  });
}

/** The member clusters that a diagnosis may reveal something about. */
export const membersIn = memo(({ flow, findings }: Diagnosis) =>
  uniq([
    ...membersOf(flow).map(({ cluster }) => cluster),
    // The alarms that an internal error holds can be about members that its flow no longer names.
    ...(hasInternalError({ findings }) ? flow.facts.fleet.members() : []),
    ...flow.consumers.flatMap(({ slices = [] }) => slices.flatMap(({ provider }) => provider ?? [])),
    ...findings.flatMap(({ code, consumers = [] }) => (code === "orphaned-objects" ? consumers : [])),
  ]).filter((name) => name !== flow.facts.fleet.controlPlane),
);

/** The earlier results for a service, without anything that was learned from a hidden member. */
function pastWithout({ health, findings, standings, successfulReads, awaitsFirstRead }: Past, hidden: string[]): Past {
  const narrow = (whole: SuccessfulReads): SuccessfulReads =>
    new Map(
      [...whole].map(([kind, clusters]) => [
        kind,
        new Set([...clusters].filter((each) => !hidden.includes(each) && !(each === HUB && RELAYED.includes(kind)))),
      ]),
    );
  const narrowHold = <T extends { held?: Held }>(verdict: T): T =>
    verdict.held
      ? { ...verdict, held: { ...verdict.held, successfulReads: narrow(verdict.held.successfulReads) } }
      : verdict;
  const tellsOfHidden = ({ cluster = "", providers = [], consumers = [], evidence }: Finding) =>
    [cluster, evidence.cluster, ...providers, ...consumers].some((each) => hidden.includes(each)) ||
    (evidence.cluster === HUB && RELAYED.includes(evidence.kind));
  return {
    health,
    awaitsFirstRead,
    findings: findings.filter((finding) => !tellsOfHidden(finding)).map(narrowHold),
    standings: new Map(
      [...standings]
        .filter(([outlet]) => !hidden.includes(outlet))
        .map(([outlet, standing]) => [
          outlet,
          { ...narrowHold(standing), readsWhenBroken: standing.readsWhenBroken && narrow(standing.readsWhenBroken) },
        ]),
    ),
    successfulReads: successfulReads && narrow(successfulReads),
  };
}

const narrowed = memo((_: Diagnosis) => new Map<string, Diagnosis>());

/** The diagnosis that all users share or, if that involves hidden members, one that is made without them. */
export function asSeenWithout(diagnosis: Diagnosis, hidden: string[], graceMs: number): Diagnosis {
  const concerned = hidden.length > 0 ? membersIn(diagnosis).filter((member) => hidden.includes(member)) : [];
  if (concerned.length === 0) return diagnosis;
  const { fleet, id, now } = diagnosis.flow.facts;
  return getOrCreate(narrowed(diagnosis), concerned.join(), () => {
    const [reader, past] = [withoutMembers(fleet, concerned), pastWithout(diagnosis, concerned)];
    const failed = () => internalError(reader, id, now, { past: { ...past, flow: diagnosis.flow }, check: summarize });
    if (hasInternalError(diagnosis)) return failed();
    try {
      const ages = ageing({ now, graceMs, previous: diagnosis.firstSeen, watched: false });
      const seen = diagnose(reader, id, now, { graceMs, ages, past });
      // The summary is cached. Made later, it could throw in the middle of a list of all services.
      summarize(seen);
      return seen;
    } catch (error) {
      logUnexpected(`diagnosing ${serviceTopic(id)}`, error);
      return failed();
    }
  });
}

/** Hides other namespaces in Fairlead's ConfigMaps. Each key is a service, and `by` names the service that holds a gateway port. */
function confineConfigMap(configMap: ObjectOf<"ConfigMap">, sees: (namespace: string) => boolean) {
  const entries = Object.entries(configMap.data)
    .filter(([key]) => sees(key.split("_")[0] ?? ""))
    .map(([key, json]) => [
      key,
      json.replace(/"by":"([^"/]*)\/[^"]*"/g, (by, namespace) => (sees(namespace) ? by : '"by":"*/*"')),
    ]);
  return { ...configMap, data: Object.fromEntries(entries) };
}

/** The part of the fleet that one user's snapshot may hold. Cluster-wide policies are left out, because they name objects in other namespaces. */
export function withinNamespaces(
  fleet: FleetReader,
  mayList: (kind: ServiceKind, namespace: string) => boolean,
): FleetReader {
  const sees = (namespace: string) => SERVICE_KINDS.some((kind) => mayList(kind, namespace));
  const read = (cluster: string, kind: Kind, topic: string): Read<FleetObject> => {
    const { namespace } = parseTopic(topic);
    const declares = serviceKindDeclaredBy(kind);
    const allowed = namespace
      ? declares
        ? mayList(declares, namespace)
        : sees(namespace)
      : kind !== "ClusterPropagationPolicy" && kind !== "ClusterOverridePolicy";
    if (!allowed) return { unknown: { why: "forbidden", message: describeLack({ verb: "list", kind, namespace }) } };
    const whole: Read<FleetObject> = fleet.read(cluster, kind, topic);
    // An import of another namespace may point at an export of this one.
    const items = whole.items
      ?.filter((object) => object.kind !== "ServiceImport" || sees(object.metadata.namespace ?? ""))
      .map((object) => (object.kind === "ConfigMap" ? confineConfigMap(object, sees) : object));
    return items ? { items } : whole;
  };
  return wrapReader(fleet, { read });
}
