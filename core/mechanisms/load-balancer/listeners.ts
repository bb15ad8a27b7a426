import { uniqBy } from "es-toolkit";
import { whyNotPermitted } from "../../fleet/permitted";
import { HUB, latest } from "../../fleet/reader";
import { serviceTopic } from "../../fleet/topics";
import type { Flow } from "../../flow/types";
import { type BackendOptions, findBackends } from "../../gateway/backends";
import { formatRange, isInRange, requestedPorts } from "../../gateway/ports";
import type { Refusal } from "../../gateway/status";
import type { Backends, ServicePlan } from "../../gateway/types";
import type { ServicePort } from "../../objects/kubernetes";
import { canonicalJson } from "../../util/collections";
import { wantsGateway } from "./declare";

/** Undefined for a service that asks nothing of the gateway. A provider that cannot be read stays as in `previous`. */
export function planListeners(
  flow: Flow,
  options: BackendOptions,
  previous?: Pick<ServicePlan, "listeners">,
): ServicePlan | undefined {
  const { declaration } = flow;
  if (declaration.mechanism !== "load-balancer" || !wantsGateway({ declaration })) return undefined;
  const { mcs, service: template } = declaration;
  const service = serviceTopic(flow.id);
  const forbidden = whyNotPermitted(flow.id, options.namespaces);
  if (forbidden) return { service, mcs, listeners: [], refusals: [{ reason: "failed", message: String(forbidden) }] };
  if (!template) return { service, mcs, listeners: [], refusals: [] };

  const requested = requestedPorts(mcs, template);
  const refusals: Refusal[] = [...requested.refusals];
  const lastOn = (wanted: ServicePort) => previous?.listeners.find(({ port }) => port === wanted.port)?.clusters ?? [];
  // Until the Clusters have been listed, "every cluster" may be more than the providers that are known.
  const unlisted = (wanted: ServicePort) =>
    declaration.allProviders && !latest(flow.facts.inCluster(HUB, "Cluster"))
      ? lastOn(wanted).filter(({ cluster }) => !declaration.providers.includes(cluster))
      : [];
  const backendsOf = (wanted: ServicePort): Backends[] =>
    flow.providers.flatMap((provider) => {
      const { backends, refusal, unknown } = findBackends(flow, provider, wanted, options);
      if (refusal) refusals.push(refusal);
      if (!unknown) return backends ?? [];
      const last = lastOn(wanted).find(({ cluster }) => cluster === provider.cluster);
      if (!last && unknown.why !== "loading")
        refusals.push({ reason: "failed", message: `The gateway cannot read ${provider.cluster}. ${unknown.message}` });
      return last ?? [];
    });
  const listeners = requested.ports.flatMap((wanted) => {
    const { port, name } = wanted;
    if (isInRange(port, options.portRange))
      return { service, port, name: name || undefined, clusters: [...backendsOf(wanted), ...unlisted(wanted)] };
    refusals.push({ reason: "port-out-of-range", port, range: formatRange(options.portRange) });
    return [];
  });
  return { service, mcs, listeners, refusals: uniqBy(refusals, canonicalJson) };
}
