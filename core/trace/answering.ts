import type { Facts } from "../fleet/facts";
import type { Declaration } from "../flow/declaration";
import type { Provider } from "../flow/types";
import type { Service } from "../objects/kubernetes";
import { isPodReady, podAddresses } from "../objects/pods";
import { hasLabels } from "../objects/selectors";
import { type Endpoint, endpointsOf, isSource } from "../objects/slices";
import { groupBy } from "../util/collections";
import { readMember } from "./member";

/** The endpoints that answer calls in one cluster, as read from that cluster itself. */
export interface Answering {
  /** Those that are ready, or still serve while they terminate, by address. */
  endpoints: ReadonlyMap<string, Endpoint[]>;
  /** The addresses of ready Pods, where no Service makes endpoints of them. */
  pods?: ReadonlySet<string>;
  provides: boolean;
}

function readyPodAddresses(facts: Facts, cluster: string, template: Service | undefined): Set<string> | undefined {
  const selector = template?.spec.selector ?? {};
  if (Object.keys(selector).length === 0) return undefined;
  const pods = facts.inNamespace(cluster, "Pod").items ?? [];
  return new Set(
    pods.filter((pod) => isPodReady(pod) && hasLabels(pod.metadata.labels, selector)).flatMap(podAddresses),
  );
}

/** Looks into a provider, or into a former one whose copies remain. Undefined for a cluster that was not read. */
export function answeringAmong(facts: Facts, { service: template }: Declaration, providers: Provider[]) {
  const look = (cluster: string): Answering | undefined => {
    const provider = providers.find((each) => each.cluster === cluster);
    if (!provider && !facts.fleet.members().includes(cluster)) return undefined;
    const { member, slices } = readMember(facts, cluster, facts.id.name);
    const answering = slices
      ?.filter(isSource)
      .flatMap(endpointsOf)
      .filter(({ ready, stillServing }) => ready || stillServing);
    return (
      answering && {
        endpoints: groupBy(answering, ({ address }) => address),
        pods: member.service === null ? readyPodAddresses(facts, cluster, template) : undefined,
        provides: provider !== undefined,
      }
    );
  };
  const seen = new Map<string, Answering | undefined>();
  return (cluster: string) => {
    if (!seen.has(cluster)) seen.set(cluster, look(cluster));
    return seen.get(cluster);
  };
}
