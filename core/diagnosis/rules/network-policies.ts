import { uniq } from "es-toolkit";
import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { selectedPods } from "../../flow/backends";
import { policiesIn } from "../../flow/network-policies";
import { podRanges } from "../../flow/overlap";
import type { Provider } from "../../flow/types";
import { rangeCovers, rangeHolds, rangesOverlap } from "../../objects/addresses";
import type { NetworkPolicy, Pod, SlicePort } from "../../objects/kubernetes";
import { declaredPorts } from "../../objects/pods";
import { matchesSelector, selectsEverything } from "../../objects/selectors";
import { sortedUnique } from "../../util/collections";
import { inProviders } from "./in-providers";

type IngressRule = NetworkPolicy["spec"]["ingress"][number];
type Block = NonNullable<IngressRule["from"][number]["ipBlock"]>;

function allows(
  peers: IngressRule["from"],
  ports: IngressRule["ports"],
  admits: (block: Block) => boolean,
  offered: SlicePort[],
  pod?: Pod,
): boolean {
  // A port name can be resolved only with the Pod at hand; without it, give the policy the benefit of the doubt.
  const hasName = (name: string, number?: number) =>
    !pod || declaredPorts(pod).some((each) => each.name === name && each.containerPort === number);
  const covers = ({ protocol, port, endPort }: IngressRule["ports"][number], target: SlicePort) =>
    protocol === target.protocol &&
    (port === undefined ||
      (typeof port === "string"
        ? hasName(port, target.port)
        : (target.port ?? 0) >= port && (target.port ?? 0) <= (endPort ?? port)));
  return (
    (peers.length === 0 || peers.some(({ ipBlock }) => ipBlock && admits(ipBlock))) &&
    (ports.length === 0 || offered.length === 0 || ports.some((port) => offered.some((target) => covers(port, target))))
  );
}

const offeredPorts = ({ endpoints }: Provider) =>
  uniq(endpoints.map(({ slice }) => slice)).flatMap(({ ports }) => ports);
const namesOf = (policies: NetworkPolicy[]) => sortedUnique(policies.map(({ metadata }) => metadata.name));

const ingressPolicyBlocks: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster } = provider;
    if (!provider.endpoints.some(({ ready, pod }) => ready && pod)) return [];
    const policies = policiesIn(flow, cluster, "Ingress");
    if (policies.length === 0) return [];
    const pods: (Pod | undefined)[] =
      selectedPods(flow, provider) ??
      (policies.every(({ spec }) => selectsEverything(spec.podSelector)) ? [undefined] : []);
    const blocking = (consumer: string) => {
      const ranges = podRanges(flow.facts, consumer);
      const admits = ({ cidr, except }: Block) =>
        ranges.length === 0 ||
        ranges.some((range) => rangesOverlap(cidr, range) && !except.some((hole) => rangeCovers(hole, range)));
      return pods.flatMap((pod) => {
        const selecting = policies.filter(({ spec }) => !pod || matchesSelector(pod.metadata.labels, spec.podSelector));
        return selecting.some(({ spec }) =>
          spec.ingress.some(({ from, ports }) => allows(from, ports, admits, offeredPorts(provider), pod)),
        )
          ? []
          : selecting;
      });
    };
    const peers = flow.declaration.consumers.filter(
      (consumer) => consumer !== cluster && blocking(consumer).length > 0,
    );
    const culprits = peers.flatMap(blocking);
    return culprits[0]
      ? draft(
          "network-policy-blocks",
          { cluster, policies: namesOf(culprits), direction: "ingress", peers },
          {
            cluster,
            providers: [cluster],
            consumers: peers,
            evidence: inObject(cluster, culprits[0], "spec.ingress"),
          },
        )
      : [];
  });

/**
 * The client Pods are not known. So a policy counts only if it selects the whole namespace and no other policy allows
 * the traffic.
 */
const egressPolicyBlocks: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster }) => {
    const remote = flow.providers.filter((provider) => provider.cluster !== cluster && provider.ready);
    const policies = remote.length > 0 ? policiesIn(flow, cluster, "Egress") : [];
    const blanket = policies.filter(({ spec }) => selectsEverything(spec.podSelector));
    const peers = remote
      .filter((provider) => {
        const admits = ({ cidr, except }: Block) =>
          provider.endpoints.some(
            ({ address }) => rangeHolds(cidr, address) && !except.some((hole) => rangeHolds(hole, address)),
          );
        return !policies.some(({ spec }) =>
          spec.egress.some(({ to, ports }) => allows(to, ports, admits, offeredPorts(provider))),
        );
      })
      .map((provider) => provider.cluster);
    return blanket[0] && peers.length > 0
      ? draft(
          "network-policy-blocks",
          { cluster, policies: namesOf(blanket), direction: "egress", peers },
          {
            cluster,
            providers: peers,
            consumers: [cluster],
            evidence: inObject(cluster, blanket[0], "spec.egress"),
          },
        )
      : [];
  });

export const NETWORK_POLICY_RULES: Rule[] = [inProviders(ingressPolicyBlocks), egressPolicyBlocks];
