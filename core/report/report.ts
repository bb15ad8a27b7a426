import { uniq } from "es-toolkit";
import type { FindingView, ServiceReport, ServiceSummary } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import { affects, type Finding, isCause } from "../findings/finding";
import { HUB } from "../fleet/reader";
import type { Flow } from "../flow/types";
import { isHeadless } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { mechanismOf } from "../mechanisms";
import type { ServicePort } from "../objects/kubernetes";
import { memo } from "../util/memo";
import { isoTime } from "../util/time";
import { citedBy } from "./cited";
import { showCommand } from "./commands";
import { consumerSummary, consumerView } from "./consumers";
import { controlPlaneView } from "./control-plane";
import { endpointRows } from "./endpoints";
import { providerSummary, providerView } from "./providers";
import { unreadKinds } from "./unread";
import { heldAsOf, verdictOf } from "./verdict";

function findingView(flow: Flow, finding: Finding): FindingView {
  const { fleet } = flow.facts;
  const {
    code,
    severity,
    rootCause,
    cluster,
    summary,
    why,
    fix,
    hop,
    consumers,
    evidence,
    quote,
    converging,
    covered = false,
    syncCanCure,
  } = finding;
  const { title } = CATALOGUE[code];
  return {
    code,
    severity,
    rootCause,
    cluster,
    summary,
    title,
    why,
    fix,
    hop,
    consumers,
    quote,
    converging,
    evidence: { ...evidence, cluster: evidence.cluster === HUB ? fleet.controlPlane : evidence.cluster },
    command: showCommand(fleet, evidence),
    objects: citedBy(flow, finding).map(({ key, kind, name }) => ({ key, kind, name })),
    coveredByFairlead: covered,
    syncCanCure,
    asOf: isoTime(finding.held?.asOf),
  };
}

export const formatPort = ({ name, port, targetPort, protocol }: ServicePort) =>
  `${name ? `${name} ` : ""}${port}${protocol === "TCP" ? "" : `/${protocol}`}${targetPort && targetPort !== port ? ` → ${targetPort}` : ""}`;

function traitsOf({ declaration: { service, headless } }: Flow): Text[] {
  const { type = "ClusterIP", selector = {}, ipFamilies = [], publishNotReadyAddresses } = service?.spec ?? {};
  const traits: [Text, unknown][] = [
    [msg("{type} Service", { type }), type !== "ClusterIP"],
    [msg("Headless"), headless ?? (service && isHeadless(service))],
    [msg("Selectorless"), service && type !== "ExternalName" && Object.keys(selector).length === 0],
    [msg("Dual stack"), ipFamilies.length > 1],
    [msg("Publishes unready addresses"), publishNotReadyAddresses],
  ];
  return traits.flatMap(([trait, holds]) => (holds ? trait : []));
}

export const summarize = memo((diagnosis: Diagnosis): ServiceSummary => {
  const { flow, health, findings, standings } = diagnosis;
  const starting = [...standings.values()].some((standing) => standing.starting);
  return {
    ...flow.id,
    health,
    asOf: isoTime(heldAsOf(diagnosis)),
    mode: flow.declaration.inEffect ? mechanismOf(flow).look.mode : "none",
    converging: starting || findings.some(({ converging }) => converging),
    starting: starting && health === "unknown",
    syncing: flow.declaration.optedIn,
    verdict: verdictOf(diagnosis),
    providers: flow.providers.map((provider) => providerSummary(diagnosis, provider)),
    consumers: flow.consumers.map((consumer) => consumerSummary(diagnosis, consumer)),
    codes: uniq(findings.filter(isCause).map(({ code }) => code)),
  };
});

export function report(diagnosis: Diagnosis): ServiceReport {
  const { flow, findings } = diagnosis;
  const { declaration } = flow;
  const { viewing } = mechanismOf(flow);
  return {
    ...summarize(diagnosis),
    controlPlane: controlPlaneView(diagnosis),
    ports: (declaration.portsFrom?.spec.ports ?? []).map(formatPort),
    traits: [...traitsOf(flow), ...viewing.traitsOf(declaration)],
    serves: viewing.servesOf?.(declaration),
    gateway: viewing.gatewayOf(flow, findings),
    providers: flow.providers.map((provider) => providerView(diagnosis, provider)),
    consumers: flow.consumers.map((consumer) => consumerView(diagnosis, consumer)),
    findings: findings.map((finding) => findingView(flow, finding)),
    endpoints: endpointRows(flow),
    declared: declaration.objects.length > 0,
    unread: unreadKinds(flow),
  };
}

/** The diagnosis as one consumer experiences it. */
export function forConsumer(whole: Diagnosis, cluster: string): Diagnosis {
  const standings = new Map([...whole.standings].filter(([outlet]) => outlet === cluster));
  return {
    ...whole,
    standings,
    flow: { ...whole.flow, consumers: whole.flow.consumers.filter((consumer) => consumer.cluster === cluster) },
    findings: whole.findings.filter((finding) => affects(finding, cluster)),
    health: standings.get(cluster)?.health ?? whole.health,
  };
}
