import type { Diagnosis } from "../diagnosis/diagnose";
import { explains } from "../diagnosis/root-causes";
import type { ArgsOf, Code } from "../findings/catalogue";
import { CATALOGUE } from "../findings/catalogue";
import { SERVICE_FAULTS, SLICE_FAULTS } from "../findings/catalogue/consequences";
import { draft, type Finding, isCause, isOfWholeCluster, type ObjectRef } from "../findings/finding";
import { serviceKey } from "../fleet/service-id";
import { isJustTakenUp } from "../flow/acceptance";
import { selectedWorkloads } from "../flow/backends";
import type { Flow } from "../flow/types";
import { conditionOf } from "../objects/meta";
import { targetsOf } from "../objects/works";
import { liesInCluster } from "../report/blame";
import { memo } from "../util/memo";
import { type Cause, memberKey } from "./cause";
import { isFrozenInPushMode, STALLED } from "./stalled-collection";

const refKey = ({ cluster, kind, namespace, name }: ObjectRef) => `${cluster}/${kind}/${namespace ?? ""}/${name}`;

/** What findings of one code must have in common for one action to cure them all. Undefined where none would. */
type Common = (finding: Finding, flow: Flow) => string | undefined;

const fleetWide: Common = () => "";
const sameCluster: Common = ({ cluster }) => cluster;
const sameNamespace: Common = ({ cluster }, { id }) => `${cluster} ${id.namespace}`;
const sameEvidence: Common = ({ evidence }) => refKey(evidence);

/** Findings of other codes are shared only where they name one policy or quota as what has to change. */
const COMMON: Partial<Record<Code, Common>> = {
  "engine-not-running": fleetWide,
  "gateway-not-running": fleetWide,
  "gateway-failing": fleetWide,
  "internal-error": fleetWide,
  "sync-owner-differs": fleetWide,
  "slices-not-dispatched": fleetWide,
  "cluster-not-found": sameCluster,
  "endpointslice-api-missing": sameCluster,
  "crd-missing": sameCluster,
  "drain-pending": sameCluster,
  "slices-not-collected": sameCluster,
  "sync-failing": sameCluster,
  "sync-altered": sameCluster,
  "namespace-missing": sameNamespace,
  "namespace-terminating": sameNamespace,
  "network-policy-blocks": sameEvidence,
  "override-failed": sameEvidence,
  "address-overlap": ({ cluster, providers }) => `${cluster} ${providers}`,
  "traffic-test-failed": ({ cluster, providers, args }) =>
    (args as ArgsOf<"traffic-test-failed">).cutOff ? `${cluster} ${providers}` : undefined,
  "slices-stale": ({ hop, cluster }) => (hop === "dispatched" ? hop : `${hop} ${cluster}`),
  "slice-not-applied": ({ cluster, quote }) => (String(quote).includes("already exists") ? undefined : cluster),
  "service-not-scheduled": ({ evidence, culprit }) =>
    evidence.kind === "Cluster" ? refKey(evidence) : culprit && refKey(culprit),
};

/** The key that findings of other services may have too. Undefined for a fault of the service's own. */
export function sharedKey(flow: Flow, finding: Finding): string | undefined {
  const { code, cluster = "", part, culprit } = finding;
  if (part) return part;
  if (isOfWholeCluster(finding)) return memberKey(cluster);
  const common = COMMON[code] ? COMMON[code](finding, flow) : culprit && refKey(culprit);
  return common === undefined ? undefined : `${code} ${common}`.trim();
}

function ownKey(flow: Flow, finding: Finding): string {
  const { code, cluster = "", hop, evidence } = finding;
  // What the Service or its binding gets wrong is one fault, in however many clusters it shows.
  const isDeclared = hop === "usable" || (hop !== "backends" && evidence.kind === "ResourceBinding");
  const place = !isDeclared && liesInCluster(flow, finding) ? cluster : "";
  return `${code} ${serviceKey(flow.id)} ${place}`.trim();
}

const isBeingRead = ({ code, args }: Finding) =>
  code === "cluster-unreadable" && (args as { loading: boolean }).loading;

/** Each cause with the key of its problem, unless an outage accounts for it. */
export const keyedCauses = memo(({ flow, findings }: Diagnosis) =>
  findings
    .filter((finding) => isCause(finding) && !isBeingRead(finding))
    .map((finding) => ({ finding, key: sharedKey(flow, finding) ?? ownKey(flow, finding) })),
);

const UNPLACED: Code[] = [
  "service-not-scheduled",
  "workload-not-placed",
  "export-not-propagated",
  "import-not-propagated",
];

/** A binding of the service has a placement, on which the scheduler has never passed a verdict. */
const awaitsScheduler = (flow: Flow, { code }: Finding) =>
  UNPLACED.includes(code) &&
  [...(flow.bindings ?? []), ...selectedWorkloads(flow).map(({ binding }) => binding)].some(
    (binding) => binding?.spec.placement && targetsOf(binding).length === 0 && !conditionOf(binding, "Scheduled"),
  );

/** Karmada takes a while to mark a member not ready. What that would explain already belongs to its outage. */
const followsFromOutage = (cluster: string, finding: Finding) =>
  !finding.held &&
  explains(
    draft("cluster-not-ready", { cluster, provides: true }, { cluster, consumers: [], evidence: finding.evidence }),
    finding,
  );

/** The key of the outage that accounts for a finding, among the outages by their keys. */
export function outageBehind(outages: ReadonlyMap<string, Cause>, flow: Flow, finding: Finding): string | undefined {
  const { cluster = "", code, awaitsController } = finding;
  const { fleet } = flow.facts;
  const member = outages.get(memberKey(cluster));
  if (member && finding.part === undefined && isOfWholeCluster(finding)) return member.key;
  if (member?.severity === "error" && finding.part === undefined && followsFromOutage(cluster, finding))
    return member.key;
  const viaHub = () => cluster === fleet.controlPlane || fleet.access(cluster).route === "proxy";
  if (outages.has("apiserver") && code === "cluster-unreadable" && viaHub()) return "apiserver";
  if (outages.has("controller-manager") && awaitsController) return "controller-manager";
  if (outages.has(STALLED) && isFrozenInPushMode(flow, finding)) return STALLED;
  return outages.has("scheduler") && awaitsScheduler(flow, finding) ? "scheduler" : undefined;
}

/** While Karmada works through a backlog, what it has not yet done for a new service is no fault of that service's. */
export function isInBacklog({ declaration, facts }: Flow, { code, quote }: Finding): boolean {
  const { family } = CATALOGUE[code];
  return (
    (family === SLICE_FAULTS || family === SERVICE_FAULTS) &&
    !quote &&
    declaration.mechanism === "cross-cluster" &&
    isJustTakenUp(declaration.mcs, facts.now)
  );
}
