import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import type { Finding } from "../findings/finding";
import type { Facts } from "../fleet/facts";
import { whyNotPermitted } from "../fleet/permitted";
import { HUB } from "../fleet/reader";
import { membersOf } from "../flow/members";
import { bindingOf } from "../flow/works";
import type { ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { listed } from "../language/words";
import type { MultiClusterService } from "../objects/karmada";
import { ANNOTATION, FINALIZER, LABEL } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { createdAt, type Metadata, named } from "../objects/meta";
import { targetsOf } from "../objects/works";
import { report } from "../report/report";
import { gatewayChecks } from "./gateway-checks";
import { policySelecting } from "./policies";
import type { Check } from "./types";
import { diagnoseWouldBe } from "./would-be";

/** What a preflight needs beyond one service's facts. */
export interface Surroundings {
  multiClusterServices: readonly MultiClusterService[];
  servicesIn(cluster: string): readonly Service[];
  syncNamespaces?: readonly string[];
  /** Whether the user may be told names in a namespace. By default they may. */
  maySee?(namespace: string): boolean;
}

const ACCEPTED_WITHIN_MS = 20_000;

export function fromFindings({ findings }: Diagnosis, standing: string[]): Check[] {
  return findings
    .filter(({ rootCause }) => rootCause)
    .map(({ code, cluster, severity, summary, fix, providers }) => {
      const key = `${code}@${cluster}`;
      const lenient = severity === "error" && (CATALOGUE[code].preflight === "warns" || standing.includes(key));
      return {
        key,
        fix,
        message: summary,
        severity: code === "cluster-unreadable" ? "info" : lenient ? "warning" : severity,
        field: cluster ? (providers?.includes(cluster) ? "providers" : "consumers") : undefined,
      };
    });
}

/** No API tells the gate, so it is judged by the newest service that Karmada has had time to accept. */
function gateCheck({ now }: Facts, { multiClusterServices, maySee }: Surroundings, sync: boolean): Check[] {
  const isAccepted = ({ metadata }: MultiClusterService) => metadata.finalizers.includes(FINALIZER.mcs);
  const [newest] = multiClusterServices
    .filter(
      (mcs) =>
        mcs.spec.types.includes("CrossCluster") &&
        (isAccepted(mcs) || now - (createdAt(mcs) ?? 0) > ACCEPTED_WITHIN_MS),
    )
    .sort((a, b) => (createdAt(b) ?? 0) - (createdAt(a) ?? 0));
  if (newest && isAccepted(newest)) return [];
  const message = newest
    ? msg`The MultiClusterService feature gate seems to be off: Karmada has not taken on ${maySee?.(newest.metadata.namespace ?? "") === false ? msg`a service of another namespace` : `${newest.metadata.namespace}/${newest.metadata.name}`}.`
    : msg`Nothing shows yet whether the MultiClusterService feature gate is on. By default it is off.`;
  return [
    {
      key: "gate",
      field: "sync",
      severity: newest && !sync ? "warning" : "info",
      message,
      fix: sync ? msg`Fairlead will deliver the endpoints.` : msg`Turn the gate on, or let Fairlead sync this service.`,
    },
  ];
}

function memberChecks(
  facts: Facts,
  service: Service,
  around: Surroundings,
  cluster: string,
  overwrites: boolean,
): Check[] {
  const { name, namespace } = facts.id;
  const present = named(facts.ofService(cluster, "Service").items, name);
  const checks: Check[] = [];
  if (
    overwrites &&
    present &&
    !(LABEL.karmadaManaged in present.metadata.labels) &&
    !(ANNOTATION.owner in present.metadata.annotations)
  ) {
    checks.push({
      key: `overwrite@${cluster}`,
      severity: "warning",
      message: msg`${cluster} has a Service ${name} of its own, which Karmada would overwrite.`,
      fix: msg`Compare the two first. It keeps its cluster IP.`,
    });
  }
  const wanted = service.spec.ports.flatMap(({ nodePort }) => nodePort ?? []);
  for (const { metadata, spec } of wanted.length > 0 && !present ? around.servicesIn(cluster) : []) {
    const taken = spec.ports.find(({ nodePort }) => nodePort && wanted.includes(nodePort))?.nodePort;
    if (taken && (metadata.name !== name || metadata.namespace !== namespace)) {
      checks.push({
        key: `node-port@${cluster}`,
        severity: "error",
        message: msg`nodePort ${taken} is taken in ${cluster} by ${around.maySee?.(metadata.namespace ?? "") === false ? msg`a service of another namespace` : `${metadata.namespace}/${metadata.name}`}, so the Service would be refused there.`,
        fix: msg`Give one of the two another nodePort.`,
      });
    }
  }
  return checks;
}

function lossCheck(facts: Facts, members: string[]): Check[] {
  const policy = policySelecting(facts, "Service");
  const losing = targetsOf(bindingOf(facts, "Service")).filter((cluster) => !members.includes(cluster));
  if (!policy || losing.length === 0) return [];
  return [
    {
      key: `policy-loses@${losing}`,
      severity: "warning",
      field: "consumers",
      message: msg`${policy.kind} ${policy.metadata.name} would lose the Service, and ${listed(losing)} with it.`,
      fix: msg`Add them as consumers if they need it.`,
    },
  ];
}

const MANAGERS: [string, RegExp][] = [
  ["Argo CD", /^argocd\.argoproj\.io\/(instance|tracking-id)$/],
  ["Flux", /^(kustomize|helm)\.toolkit\.fluxcd\.io\/name$/],
  ["Helm", /^meta\.helm\.sh\/release-name$/],
];

export function ownerCheck({
  kind,
  metadata,
}: {
  kind: string;
  metadata: Partial<Metadata> & { name: string };
}): Check[] {
  const keys = Object.keys({ ...metadata.labels, ...metadata.annotations });
  const manager =
    MANAGERS.find(([, pattern]) => keys.some((key) => pattern.test(key)))?.[0] ??
    (metadata.labels?.[LABEL.appManager] === "Helm" ? "Helm" : undefined);
  return manager
    ? [
        {
          key: `owner@${kind}/${metadata.name}`,
          severity: "warning",
          message: msg`${manager} owns the ${kind} ${metadata.name}, and may undo this.`,
          fix: msg`Make the change in its source too.`,
        },
      ]
    : [];
}

/** `standing` are the faults that the service has already, as `code@cluster`. They do not block an edit. */
export function preflight(
  facts: Facts,
  form: ServiceForm,
  service: Service,
  around: Surroundings,
  bindsService: boolean,
  standing: string[] = [],
) {
  const whole = diagnoseWouldBe(facts, form, service, bindsService);
  const byGateway = form.goal === "load-balancer" && form.sync;
  const isForProvider = ({ code }: Finding) =>
    form.goal === "load-balancer" && CATALOGUE[code].preflight === "left-to-balancer";
  const diagnosis = {
    ...whole,
    findings: whole.findings
      .filter((finding) => CATALOGUE[finding.code].preflight !== "ignored" && !(byGateway && isForProvider(finding)))
      .map((finding): Finding => (isForProvider(finding) ? { ...finding, severity: "warning" } : finding)),
  };
  const crossCluster = form.goal === "cross-cluster";
  const members = membersOf(diagnosis.flow).map(({ cluster }) => cluster);
  const receiving = !bindsService ? [] : crossCluster ? members : diagnosis.flow.declaration.providers;
  const forbidden = form.sync ? whyNotPermitted(facts.id, around.syncNamespaces) : undefined;
  const registered = facts.inCluster(HUB, "Cluster").items;
  const unknown = (["providers", "consumers"] as const).flatMap((field) =>
    (form[field] === "all" ? [] : form[field])
      .filter((name) => form.goal === "import" && registered && !named(registered, name))
      .map(
        (name): Check => ({
          key: `cluster-not-found@${name}`,
          severity: "error",
          field,
          message: msg`No cluster named ${name} is registered.`,
        }),
      ),
  );
  const checks: Check[] = [
    ...unknown,
    ...fromFindings(diagnosis, standing).filter(({ key }) => !unknown.some((each) => each.key === key)),
    ...(crossCluster ? [...gateCheck(facts, around, form.sync), ...lossCheck(facts, members)] : []),
    ...(byGateway ? gatewayChecks(diagnosis.flow, service) : []),
    ...(forbidden ? [{ key: "sync", severity: "error", field: "sync", message: forbidden } as const] : []),
    ...receiving.flatMap((cluster) => memberChecks(facts, service, around, cluster, crossCluster)),
  ];
  const outcome = report(diagnosis);
  return {
    checks,
    outcome: {
      ...outcome,
      controlPlane: {
        ...outcome.controlPlane,
        title: byGateway ? msg`Gateway` : outcome.controlPlane.title,
        lines: [
          byGateway
            ? msg`Would balance the connections`
            : form.goal === "load-balancer"
              ? msg`Needs an outside provider`
              : msg`Would carry the slices`,
        ],
      },
    },
  };
}
