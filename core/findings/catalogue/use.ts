import { msg, type Text } from "../../language/text";
import { count, listed } from "../../language/words";
import { entry } from "./entry";

export const useEntries = {
  "port-name-mismatch": entry<{ cluster: string; wanted: Text[]; offered: Text[]; altered: boolean }>({
    title: msg`Port names do not match`,
    hop: "usable",
    severity: "error",
    transient: true,
    harm: "port-fails",
    summary: ({ cluster, wanted, offered }) =>
      msg`The Service in ${cluster} has ${listed(wanted)}, but the endpoints offer ${listed(offered)}, so connections are refused.`,
    why: msg`kube-proxy pairs a Service's port with a slice's by name and protocol. A derived Service takes its ports from the ServiceImport alone.`,
    fix: msg`Give the ports of the ServiceImport, or of the hand-written slices, the names and protocols of the Service's.`,
    advice: ({ cluster, altered }) =>
      altered
        ? msg`The Service in ${cluster} has other ports than the control plane's. Look for an OverridePolicy that renames them.`
        : undefined,
  }),
  "traffic-policy-local": entry<{ cluster: string }>({
    title: msg`The traffic policy skips remote endpoints`,
    hop: "usable",
    severity: "error",
    summary: ({ cluster }) =>
      msg`internalTrafficPolicy: Local makes ${cluster} skip every endpoint of another cluster.`,
    why: msg`With that policy, kube-proxy uses only the endpoints on its own node.`,
    fix: msg`Set spec.internalTrafficPolicy to Cluster on the control plane's Service.`,
  }),
  "ip-family-mismatch": entry<{ cluster: string; has: string[]; skipped: string[] }>({
    title: msg`IP families differ`,
    hop: "usable",
    severity: "error",
    transient: true,
    summary: ({ cluster, has, skipped }) =>
      msg`The Service in ${cluster} is ${listed(has)}, so it skips the ${listed(skipped)} endpoints.`,
    why: msg`kube-proxy uses only the slices of a family in which the Service has a cluster IP. It is info where the providers offer that family too.`,
    fix: msg`Give the Service a family that both clusters have, with spec.ipFamilies and spec.ipFamilyPolicy.`,
  }),
  "address-overlap": entry<{ cluster: string; what: Text; provider: string; clash: Text }>({
    title: msg`Pod addresses overlap`,
    hop: "network",
    severity: "warning",
    transient: true,
    summary: ({ cluster, what, provider, clash }) => msg`${cluster} cannot tell ${what} of ${provider} from ${clash}.`,
    why: msg`Endpoints are copied as they are. Traffic for an address that two clusters use goes to the wrong Pod, or to none.`,
    fix: msg`Give each cluster a Pod range of its own.`,
  }),
  "network-policy-blocks": entry<{
    cluster: string;
    policies: string[];
    direction: "ingress" | "egress";
    peers: string[];
  }>({
    title: msg`A NetworkPolicy may block the traffic`,
    hop: "network",
    severity: "warning",
    summary: ({ cluster, policies, direction, peers }) =>
      msg`The NetworkPolicy ${listed(policies)} in ${cluster} ${direction === "ingress" ? msg`admits no traffic from` : msg`lets no traffic out to`} ${listed(peers)}.`,
    why: msg`Pod and namespace selectors match only the policy's own cluster, unless the network plugin shares identities. This is a suspicion.`,
    fix: msg`Add a rule with an ipBlock for the other clusters' Pod ranges.`,
  }),
  "duplicate-endpoints": entry<{ cluster: string; addresses: number; slices: string[]; manager?: string }>({
    title: msg`Endpoints arrive twice`,
    hop: "usable",
    severity: "warning",
    transient: true,
    summary: (args) =>
      msg`${args.cluster} has ${count(args.addresses, "address", "addresses")} in more than one slice: ${listed(args.slices)}${args.manager ? msg`, partly written by ${args.manager}` : ""}.`,
    why: msg`Karmada collects any slice that is not its own, copies included. A duplicate can outlive the Pod. It is info where another system wrote one of the two.`,
    fix: msg`Share the Service by one mechanism only. Before v1.15, do not combine a MultiClusterService with a ServiceExport.`,
  }),
  "hostname-collision": entry<{ cluster: string; hostnames: string[]; providers: string[] }>({
    title: msg`Pod hostnames collide`,
    hop: "usable",
    severity: "warning",
    harm: "wrong-pod",
    summary: ({ cluster, hostnames, providers }) =>
      msg`In ${cluster}, the DNS name of ${listed(hostnames)} stands for Pods of both ${listed(providers)}.`,
    why: msg`A headless Service gives each hostname a DNS record, and a StatefulSet numbers its Pods from 0 in every cluster.`,
    fix: msg`Give each cluster its own spec.ordinals.start with an OverridePolicy.`,
  }),
};
