import { selectedPods } from "../flow/backends";
import { policiesIn } from "../flow/network-policies";
import type { Flow } from "../flow/types";
import type { NetworkPolicy } from "../objects/kubernetes";
import { matchesSelector, selectsEverything } from "../objects/selectors";

type Peer = NetworkPolicy["spec"]["ingress"][number]["from"][number];

const picksByLabel = ({ podSelector }: Peer) => podSelector !== undefined && !selectsEverything(podSelector);

/** Within one cluster, a peer may also admit the test's namespace and not the clients', or the other way round. */
const picksByNamespace = ({ ipBlock, namespaceSelector }: Peer) =>
  !ipBlock && !(namespaceSelector && selectsEverything(namespaceSelector));

/** The NetworkPolicies, as `cluster/name`, by which the test's Pod may fare differently from a real client. */
export function policiesTellingApart(flow: Flow, consumer: string, providers: string[]): string[] {
  const egress = policiesIn(flow, consumer, "Egress").filter(({ spec }) => !selectsEverything(spec.podSelector));
  const ingress = providers.flatMap((cluster) => {
    const provider = flow.providers.find((each) => each.cluster === cluster);
    const tellsApart = (peer: Peer) => picksByLabel(peer) || (cluster === consumer && picksByNamespace(peer));
    return policiesIn(flow, cluster, "Ingress")
      .filter(({ spec }) => spec.ingress.some(({ from }) => from.some(tellsApart)))
      .filter(({ spec }) => {
        const pods = provider && selectedPods(flow, provider);
        return pods?.some(({ metadata }) => matchesSelector(metadata.labels, spec.podSelector)) ?? true;
      })
      .map(({ metadata }) => `${cluster}/${metadata.name}`);
  });
  return [...new Set([...egress.map(({ metadata }) => `${consumer}/${metadata.name}`), ...ingress])];
}
