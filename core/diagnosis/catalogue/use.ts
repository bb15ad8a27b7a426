import { count, listed } from "../../util/words";
import { entry } from "./entry";

export const useEntries = {
  "port-name-mismatch": entry<{ cluster: string; wanted: string[]; offered: string[]; altered: boolean }>({
    title: "Port names do not match",
    hop: "usable",
    severity: "error",
    transient: true,
    summary: ({ cluster, wanted, offered }) =>
      `The Service in ${cluster} has ${listed(wanted)}, but the endpoints offer ${listed(offered)}, so connections are refused.`,
    why: "kube-proxy pairs a Service's port with a slice's by name and protocol. A derived Service takes its ports from the ServiceImport alone.",
    fix: "Give the ports of the ServiceImport, or of the hand-written slices, the names and protocols of the Service's.",
    advice: ({ cluster, altered }) =>
      altered
        ? `The Service in ${cluster} has other ports than the control plane's. Look for an OverridePolicy that renames them.`
        : undefined,
  }),
  "traffic-policy-local": entry<{ cluster: string }>({
    title: "The traffic policy skips remote endpoints",
    hop: "usable",
    severity: "error",
    summary: ({ cluster }) => `internalTrafficPolicy: Local makes ${cluster} skip every endpoint of another cluster.`,
    why: "With that policy, kube-proxy uses only the endpoints on its own node.",
    fix: "Set spec.internalTrafficPolicy to Cluster on the control plane's Service.",
  }),
  "ip-family-mismatch": entry<{ cluster: string; has: string[]; skipped: string[] }>({
    title: "IP families differ",
    hop: "usable",
    severity: "error",
    transient: true,
    summary: ({ cluster, has, skipped }) =>
      `The Service in ${cluster} is ${listed(has)}, so it skips the ${listed(skipped)} endpoints.`,
    why: "kube-proxy uses only the slices of a family in which the Service has a cluster IP. It is info where the providers offer that family too.",
    fix: "Give the Service a family that both clusters have, with spec.ipFamilies and spec.ipFamilyPolicy.",
  }),
  "address-overlap": entry<{ cluster: string; what: string; provider: string; clash: string }>({
    title: "Pod addresses overlap",
    hop: "network",
    severity: "warning",
    transient: true,
    summary: ({ cluster, what, provider, clash }) => `${cluster} cannot tell ${what} of ${provider} from ${clash}.`,
    why: "Endpoints are copied as they are. Traffic for an address that two clusters use goes to the wrong Pod, or to none.",
    fix: "Give each cluster a Pod range of its own.",
  }),
  "network-policy-blocks": entry<{
    cluster: string;
    policies: string[];
    direction: "ingress" | "egress";
    peers: string[];
  }>({
    title: "A NetworkPolicy may block the traffic",
    hop: "network",
    severity: "warning",
    summary: ({ cluster, policies, direction, peers }) =>
      `The NetworkPolicy ${listed(policies)} in ${cluster} ${direction === "ingress" ? "admits no traffic from" : "lets no traffic out to"} ${listed(peers)}.`,
    why: "Pod and namespace selectors match only the policy's own cluster, unless the network plugin shares identities. This is a suspicion.",
    fix: "Add a rule with an ipBlock for the other clusters' Pod ranges.",
  }),
  "duplicate-endpoints": entry<{ cluster: string; addresses: number; slices: string[]; manager?: string }>({
    title: "Endpoints arrive twice",
    hop: "usable",
    severity: "warning",
    transient: true,
    summary: (args) =>
      `${args.cluster} has ${count(args.addresses, "address", "addresses")} in more than one slice: ${listed(args.slices)}${args.manager ? `, partly written by ${args.manager}` : ""}.`,
    why: "Karmada collects any slice that is not its own, copies included. A duplicate can outlive the Pod. It is info where another system wrote one of the two.",
    fix: "Share the Service by one mechanism only. Before v1.15, do not combine a MultiClusterService with a ServiceExport.",
  }),
  "hostname-collision": entry<{ cluster: string; hostnames: string[]; providers: string[] }>({
    title: "Pod hostnames collide",
    hop: "usable",
    severity: "warning",
    summary: ({ cluster, hostnames, providers }) =>
      `In ${cluster}, the DNS name of ${listed(hostnames)} stands for Pods of both ${listed(providers)}.`,
    why: "A headless Service gives each hostname a DNS record, and a StatefulSet numbers its Pods from 0 in every cluster.",
    fix: "Give each cluster its own spec.ordinals.start with an OverridePolicy.",
  }),
};
