import { ANNOTATION } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { nameHash } from "../objects/works";
import { canonicalJson } from "../util/collections";
import { memo } from "../util/memo";
import { ownMarks } from "./ownership";
import type { PlanContext } from "./types";

/** Keys that tie an object to Karmada, to us, or to a deployment tool that would prune it as its own. */
const TIED = /^([\w.-]*\.)?(karmada\.io|fairlead\.dev|argoproj\.io|fluxcd\.io|helm\.sh)\//;

const untied = (map: Record<string, string>) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !TIED.test(key)));

const shareable = memo(({ metadata, spec: whole }: Service) => {
  const { clusterIP, clusterIPs: _ips, healthCheckNodePort: _port, externalIPs: _external, ...shared } = whole;
  const content = {
    labels: untied(metadata.labels),
    annotations: untied(metadata.annotations),
    spec: clusterIP === "None" ? { ...shared, clusterIP } : shared,
  };
  // The member fills in defaults and addresses, so its Service is compared by a hash of what we sent.
  return { ...content, hash: nameHash(canonicalJson(content)) };
});

/** The control plane's Service, as a member should have it. */
export function serviceFor(context: PlanContext, template: Service) {
  const { labels, annotations, spec, hash } = shareable(template);
  const marks = ownMarks(context);
  const { namespace } = context.flow.id;
  const { name } = template.metadata;
  const metadata = {
    name,
    namespace,
    labels: { ...labels, ...marks.labels },
    annotations: { ...annotations, ...marks.annotations, [ANNOTATION.specHash]: hash },
  };
  return { apiVersion: "v1", kind: "Service" as const, metadata, spec };
}

export const serviceLines = ({ spec }: Service) => [
  `type ${spec.type ?? "ClusterIP"}`,
  ...spec.ports.map(
    ({ name, port, targetPort, protocol }) =>
      `port ${name ? `${name} ` : ""}${port}/${protocol} to ${targetPort ?? port}`,
  ),
  ...Object.entries(spec.selector)
    .map(([key, value]) => `selects ${key}=${value}`)
    .sort(),
];

const outline = memo((service: Service) => serviceLines(service).join());

/** Whether the template was as it is now when we last wrote the Service. */
export const wasMadeFrom = (current: Service, template: Service) =>
  current.metadata.annotations[ANNOTATION.specHash] === shareable(template).hash;

export const isServiceUpToDate = ({ owner }: PlanContext, current: Service, template: Service) =>
  current.metadata.annotations[ANNOTATION.owner] === owner &&
  wasMadeFrom(current, template) &&
  outline(current) === outline(template);
