import { uniq } from "es-toolkit";
import { CATALOGUE } from "../../findings/catalogue";
import { HOPS } from "../../findings/catalogue/scope";
import type { Finding } from "../../findings/finding";
import { karmadaCopyName } from "../../flow/copies";
import type { CrossCluster, LoadBalancer, Untyped } from "../../flow/declaration";
import { linksOf } from "../../flow/links";
import type { Carried, Flow } from "../../flow/types";
import { bindingOf } from "../../flow/works";
import { msg, type Text } from "../../language/text";
import type { EndpointSlice } from "../../objects/kubernetes";
import { hasReady, sameReadyEndpoints } from "../../objects/slices";
import { targetsOf } from "../../objects/works";
import type { Viewing } from "../mechanism";
import { reachesNoCluster } from "./through-consumers";

/** For each slice with something to share, whether a Work holds it as it is now. */
const carriedAmong = (sources: EndpointSlice[] = [], carried: Carried[] = [], prefix = "") =>
  sources
    .filter(hasReady)
    .map((source) =>
      carried.some(
        ({ slice }) => slice.metadata.name === prefix + source.metadata.name && sameReadyEndpoints(source, slice),
      ),
    );

function carryingLines(flow: Flow): Text[] {
  if (!flow.works) return [msg("Works were not read")];
  const collected = flow.providers.flatMap(({ verified, sources, collected }) =>
    verified ? carriedAmong(sources, collected) : [],
  );
  const dispatched = linksOf(flow).flatMap(({ provider, dispatched }) =>
    carriedAmong(provider.sources, dispatched, karmadaCopyName(flow.id, provider.cluster, "")),
  );
  const nothing = flow.providers.every(({ verified }) => verified)
    ? msg("Nothing to collect")
    : msg("Sources not read");
  return [
    collected.length > 0
      ? msg("{collected} of {total, plural, one {# slice} other {# slices}} collected", {
          collected: collected.filter(Boolean).length,
          total: collected.length,
        })
      : nothing,
    ...(dispatched.length > 0
      ? [
          msg("{dispatched} of {total, plural, one {# copy} other {# copies}} dispatched", {
            dispatched: dispatched.filter(Boolean).length,
            total: dispatched.length,
          }),
        ]
      : []),
  ];
}

function karmadaLines(flow: Flow, findings: Finding[], cause: Finding | undefined): Text[] {
  const { consumerServiceName, optedIn } = flow.declaration;
  const idle = findings.find(({ code, converging }) => code === "controller-not-running" && !converging);
  if (idle) return [msg("Its controller is not running"), ...(idle.covered ? [msg("Fairlead copies the slices")] : [])];
  const bound = uniq(targetsOf(bindingOf(flow.facts, "Service", consumerServiceName))).length;
  const binding = flow.bindings
    ? msg("Bound to {count, plural, one {# cluster} other {# clusters}}", { count: bound })
    : msg("Bindings were not read");
  if (cause) return [CATALOGUE[cause.code].title, ...carryingLines(flow)];
  // A Service that our engine writes needs no binding, so "Bound to 0 clusters" would mislead.
  return flow.bindings && bound === 0 && optedIn ? carryingLines(flow) : [binding, ...carryingLines(flow)];
}

/** For a service whose slices Karmada carries. */
export const KARMADA_VIEW: Omit<Viewing, "hubKinds" | "traitsOf"> = {
  hops: HOPS,
  showsWorks: true,
  hubTitle: () => "Karmada",
  hubLines: karmadaLines,
  effectWithoutConsumers: reachesNoCluster,
  gatewayOf: () => undefined,
  whyConsumer: ({ allConsumers }, cluster) =>
    allConsumers
      ? msg("{cluster} is a consumer, as an empty list means every cluster", { cluster })
      : msg("{cluster} is a consumer", { cluster }),
  noNetworkNote: msg(
    "Neither Submariner nor Cilium was found in these clusters. Karmada itself does not connect pod networks.",
  ),
};

export const MCS_VIEW: Viewing<CrossCluster | LoadBalancer | Untyped> = {
  ...KARMADA_VIEW,
  hubKinds: ["Cluster", "MultiClusterService", "Service", "ResourceBinding", "Work"],
  traitsOf: ({ legacy }) => (legacy ? [msg("Karmada v1.8 fields")] : []),
};
