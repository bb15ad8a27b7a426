import { ANNOTATION } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { nameHash } from "../objects/works";
import { canonicalJson } from "../util/collections";
import { ownMarks } from "./ownership";
import type { Context } from "./types";

/** Keys that tie an object to Karmada, to us, or to a deployment tool that would prune it as its own. */
const TIED = /^([\w.-]*\.)?(karmada\.io|fairlead\.dev|argoproj\.io|fluxcd\.io|helm\.sh)\//;

const untied = (map: Record<string, string>) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !TIED.test(key)));

/** The control plane's Service, as a member should have it. */
export function serviceFor(context: Context, template: Service) {
  const { clusterIP, clusterIPs: _ips, healthCheckNodePort: _port, externalIPs: _external, ...shared } = template.spec;
  const spec = clusterIP === "None" ? { ...shared, clusterIP } : shared;
  const marks = ownMarks(context);
  const labels = { ...untied(template.metadata.labels), ...marks.labels };
  const annotations = { ...untied(template.metadata.annotations), ...marks.annotations };
  // The member fills in defaults and addresses, so its Service is compared by a hash of what we sent.
  const hash = nameHash(canonicalJson({ labels, annotations, spec }));
  const { name, namespace } = context.flow.id;
  return {
    apiVersion: "v1",
    kind: "Service" as const,
    metadata: { name, namespace, labels, annotations: { ...annotations, [ANNOTATION.specHash]: hash } },
    spec,
  };
}

export type WantedService = ReturnType<typeof serviceFor>;

export const serviceLines = ({ spec }: Pick<Service | WantedService, "spec">) => [
  `type ${spec.type ?? "ClusterIP"}`,
  ...spec.ports.map(
    ({ name, port, targetPort, protocol }) =>
      `port ${name ? `${name} ` : ""}${port}/${protocol} to ${targetPort ?? port}`,
  ),
  ...Object.entries(spec.selector)
    .map(([key, value]) => `selects ${key}=${value}`)
    .sort(),
];

export const isServiceUpToDate = (current: Service, wanted: WantedService) =>
  current.metadata.annotations[ANNOTATION.specHash] === wanted.metadata.annotations[ANNOTATION.specHash] &&
  serviceLines(current).join() === serviceLines(wanted).join();
