import { msg, type Text } from "../../language/text";
import { listed } from "../../language/words";
import { entry } from "./entry";

export const useEntries = {
  "port-name-mismatch": entry<{ cluster: string; wanted: Text[]; offered: Text[]; altered: boolean }>({
    title: msg("Port names do not match"),
    hop: "usable",
    severity: "error",
    transient: true,
    harm: "port-fails",
    summary: ({ cluster, wanted, offered }) =>
      msg("The Service in {cluster} has {wanted}, but the endpoints offer {offered}, so connections are refused.", {
        cluster,
        wanted: listed(wanted),
        offered: listed(offered),
      }),
    why: msg(
      "kube-proxy pairs a Service's port with a slice's by name and protocol. A derived Service takes its ports from the ServiceImport alone.",
    ),
    fix: msg(
      "Give the ports of the ServiceImport, or of the hand-written EndpointSlices, the same names and protocols as the Service's ports.",
    ),
    advice: ({ cluster, altered }) =>
      altered
        ? msg(
            "The Service in {cluster} has other ports than the control plane's. Give it the same ports, and find out what changed them there.",
            { cluster },
          )
        : undefined,
  }),
  "headless-mismatch": entry<{ cluster: string; name: string; headless: boolean; port?: number; target?: number }>({
    title: msg("Only one of the Services is headless"),
    hop: "usable",
    severity: "warning",
    transient: true,
    harm: "calls-may-fail",
    summary: ({ cluster, headless, port, target }) =>
      !headless
        ? msg(
            "The Service in {cluster} has a cluster IP though it should be headless, so its name does not lead to the Pods' own addresses.",
            { cluster },
          )
        : port
          ? msg(
              "The Service in {cluster} is headless though it should not be, so nothing maps port {port} to {target} there.",
              { cluster, port: String(port), target: String(target) },
            )
          : msg("The Service in {cluster} is headless though it should not be, so nothing balances its calls.", {
              cluster,
            }),
    why: msg("spec.clusterIP cannot be changed, so a member's Service keeps it when Karmada takes that Service over."),
    fix: msg("Delete the Service in the member, so that it is created again as it should be."),
    advice: ({ cluster, name }) =>
      msg("Delete the Service {name} in {cluster}, so that it is created again as it should be.", { cluster, name }),
  }),
  "slice-unusable": entry<{
    cluster: string;
    provider: string;
    slice: string;
    flaw: "fqdn" | "no-number" | "headless";
  }>({
    title: msg("kube-proxy skips a slice"),
    hop: "usable",
    severity: "error",
    transient: true,
    harm: "port-fails",
    summary: ({ flaw, cluster, provider, slice }) =>
      ({
        fqdn: msg("{cluster} cannot use {slice} of {provider}: it holds DNS names, and not IP addresses.", {
          cluster,
          slice,
          provider,
        }),
        "no-number": msg("{cluster} cannot use {slice} of {provider}: its port has no number.", {
          cluster,
          slice,
          provider,
        }),
        headless: msg("{cluster} cannot use {slice} of {provider}: it has the label of a headless Service.", {
          cluster,
          slice,
          provider,
        }),
      })[flaw],
    why: msg(
      "kube-proxy skips a slice of addressType FQDN, a port without a number, and a slice with the label service.kubernetes.io/headless.",
    ),
    fix: msg("Give the EndpointSlice IP addresses, a number for each port, and no headless label."),
  }),
  "topology-keeps-local": entry<{ cluster: string; zones: string[]; skipped: number }>({
    title: msg("Hints keep calls in the zone"),
    hop: "usable",
    severity: "info",
    summary: ({ cluster, zones, skipped }) =>
      msg(
        "Zone hints keep the calls of {cluster} in {zones}, so {count, plural, one {# endpoint of another cluster gets} other {# endpoints of other clusters get}} none from there.",
        { cluster, zones: listed(zones), count: skipped },
      ),
    why: msg(
      "When every ready endpoint has a hint, kube-proxy uses only those for its own zone, for as long as there is one.",
    ),
    fix: msg(
      "No action is needed if that is intended. To spread calls over all clusters, remove trafficDistribution or the topology-mode annotation from the Service.",
    ),
  }),
  "traffic-policy-local": entry<{ cluster: string }>({
    title: msg("The traffic policy skips remote endpoints"),
    hop: "usable",
    severity: "error",
    summary: ({ cluster }) =>
      msg("internalTrafficPolicy: Local makes {cluster} skip every endpoint of another cluster.", { cluster }),
    why: msg("With that policy, kube-proxy uses only the endpoints on its own node."),
    fix: msg("Set spec.internalTrafficPolicy to Cluster on the control plane's Service."),
  }),
  "ip-family-mismatch": entry<{ cluster: string; has: string[]; skipped: string[] }>({
    title: msg("IP families differ"),
    hop: "usable",
    severity: "error",
    transient: true,
    summary: ({ cluster, has, skipped }) =>
      msg("The Service in {cluster} is {families}, so it skips the {skipped} endpoints.", {
        cluster,
        families: listed(has),
        skipped: listed(skipped),
      }),
    why: msg(
      "kube-proxy uses only the EndpointSlices of an IP family in which the Service has a cluster IP. If the providers also have endpoints of that family, this is only a note.",
    ),
    fix: msg("Give the Service a family that both clusters have, with spec.ipFamilies and spec.ipFamilyPolicy."),
  }),
  "address-overlap": entry<{
    cluster: string;
    clash: "own-range" | "own-pod" | "ranges" | "providers";
    provider: string;
    /** The provider's address or Pod range. */
    theirs: string;
    /** What it clashes with: the consumer's Pod range or Pod, or a second provider. */
    other: string;
  }>({
    title: msg("Pod addresses overlap"),
    hop: "network",
    severity: "warning",
    transient: true,
    summary: ({ cluster, clash, provider, theirs, other }) =>
      ({
        "own-range": msg("{cluster} cannot tell {theirs} of {provider} from its own Pod range {other}.", {
          cluster,
          theirs,
          provider,
          other,
        }),
        "own-pod": msg("{cluster} cannot tell {theirs} of {provider} from its own Pod {other}.", {
          cluster,
          theirs,
          provider,
          other,
        }),
        ranges: msg("{cluster} cannot tell the Pod range {theirs} of {provider} from its own {other}.", {
          cluster,
          theirs,
          provider,
          other,
        }),
        providers: msg("{cluster} cannot tell {theirs} of {provider} from the same address in {other}.", {
          cluster,
          theirs,
          provider,
          other,
        }),
      })[clash],
    why: msg(
      "Endpoints are copied as they are. Traffic for an address that two clusters use goes to the wrong Pod, or to none.",
    ),
    fix: msg("Give each cluster a Pod range of its own."),
  }),
  "network-policy-blocks": entry<{
    cluster: string;
    policies: string[];
    direction: "ingress" | "egress";
    peers: string[];
  }>({
    title: msg("A NetworkPolicy may block the traffic"),
    hop: "network",
    severity: "warning",
    summary: ({ cluster, policies, direction, peers }) =>
      direction === "ingress"
        ? msg(
            "{count, plural, =1 {The NetworkPolicy {policies} in {cluster} admits} other {The NetworkPolicies {policies} in {cluster} admit}} no traffic from {peers}.",
            {
              count: policies.length,
              policies: listed(policies),
              cluster,
              peers: listed(peers),
            },
          )
        : msg(
            "{count, plural, =1 {The NetworkPolicy {policies} in {cluster} lets} other {The NetworkPolicies {policies} in {cluster} let}} no traffic out to {peers}.",
            {
              count: policies.length,
              policies: listed(policies),
              cluster,
              peers: listed(peers),
            },
          ),
    why: msg(
      "A NetworkPolicy's Pod and namespace selectors match only Pods in its own cluster, unless the network plugin shares identities between clusters. Fairlead cannot see whether it does.",
    ),
    fix: msg("Add a rule with an ipBlock for the other clusters' Pod ranges."),
  }),
  "duplicate-endpoints": entry<{ cluster: string; addresses: number; slices: string[]; manager?: string }>({
    title: msg("Endpoints arrive twice"),
    hop: "usable",
    severity: "warning",
    transient: true,
    summary: (args) =>
      args.manager
        ? msg(
            "{cluster} has {count, plural, one {# address} other {# addresses}} in more than one slice: {slices}, partly written by {manager}.",
            { cluster: args.cluster, count: args.addresses, slices: listed(args.slices), manager: args.manager },
          )
        : msg("{cluster} has {count, plural, one {# address} other {# addresses}} in more than one slice: {slices}.", {
            cluster: args.cluster,
            count: args.addresses,
            slices: listed(args.slices),
          }),
    why: msg(
      "Karmada collects every EndpointSlice that it did not write itself, even one that is already a copy. A duplicate can outlive its Pod. If another system wrote one of the two slices, this is only a note.",
    ),
    fix: msg(
      "Share the Service by one mechanism only. Before v1.15, do not combine a MultiClusterService with a ServiceExport.",
    ),
  }),
  "hostname-collision": entry<{ cluster: string; hostnames: string[]; providers: string[] }>({
    title: msg("Pod hostnames collide"),
    hop: "usable",
    severity: "warning",
    harm: "wrong-pod",
    summary: ({ cluster, hostnames, providers }) =>
      msg(
        "In {cluster}, {count, plural, =1 {the DNS name of {hostnames} stands} other {the DNS names of {hostnames} stand}} for Pods of {providers} at once.",
        {
          cluster,
          count: hostnames.length,
          hostnames: listed(hostnames),
          providers: listed(providers),
        },
      ),
    why: msg(
      "A headless Service gives each hostname a DNS record, and a StatefulSet numbers its Pods from 0 in every cluster.",
    ),
    fix: msg("Give each cluster its own spec.ordinals.start with an OverridePolicy."),
  }),
};
