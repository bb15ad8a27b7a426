import { inObject, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { declaredAt } from "../../flow/declaration";
import type { Consumer, Route } from "../../flow/types";
import { flawOf, isExternalName, isHeadless, keepsTrafficLocal } from "../../flow/usable";
import { mechanismOf, wantedServiceOf } from "../../mechanisms";
import { LABEL } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { hasReady, samePort } from "../../objects/slices";
import { sortedUnique } from "../../util/collections";

// What kube-proxy makes of slices that have arrived.

/** A port that clients call under another number than the Pods listen on. */
function mappedPort({ slices = [] }: Consumer, { spec }: Service) {
  const offered = slices.flatMap(({ slice }) => slice.ports);
  return spec.ports
    .map((port) => ({ port: port.port, target: offered.find((each) => samePort(port, each))?.port }))
    .find(({ port, target }) => target !== undefined && target !== port);
}

const headlessMismatch: Rule = (flow) => {
  const wanted = wantedServiceOf(flow);
  if (!wanted || isExternalName(wanted)) return [];
  return mechanismOf(flow)
    .syncing.receiversOf(flow)
    .flatMap(({ cluster, service }) => {
      if (!service || isHeadless(service) === isHeadless(wanted)) return [];
      const consumer = flow.consumers.find((each) => each.cluster === cluster);
      const headless = isHeadless(service);
      const unmapped = headless && consumer ? mappedPort(consumer, service) : undefined;
      return draft(
        "headless-mismatch",
        { cluster, headless, name: service.metadata.name, ...unmapped },
        {
          cluster,
          consumers: [cluster],
          since: declaredAt(flow),
          // A cluster that only provides has the same endpoints either way.
          severity: consumer ? unmapped && "error" : "info",
          evidence: inObject(cluster, service, "spec.clusterIP"),
        },
      );
    });
};

const FLAWED_FIELD = { fqdn: "addressType", "no-number": "ports[].port", headless: "metadata.labels" };

const sliceUnusable: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, service, slices = [] }) => {
    for (const { slice, provider = cluster, writer } of service ? slices : []) {
      const flaw = service && writer !== "foreign" && hasReady(slice) && flawOf(service, slice);
      if (!flaw) continue;
      return draft(
        "slice-unusable",
        { cluster, provider, flaw, slice: slice.metadata.name },
        {
          cluster,
          consumers: [cluster],
          providers: [provider],
          since: declaredAt(flow),
          evidence: inObject(cluster, slice, FLAWED_FIELD[flaw]),
        },
      );
    }
    return [];
  });

const hintedZones = ({ slice, endpoint }: Route) =>
  slice.endpoints.find(({ addresses }) => addresses[0] === endpoint.address)?.hints?.forZones.map(({ name }) => name) ??
  [];

const topologyKeepsLocal: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, service, slices = [], routes }) => {
    if (!service || !slices.some(({ slice }) => slice.endpoints[0]?.hints)) return [];
    if (isHeadless(service) || keepsTrafficLocal(service)) return [];
    const hinted = routes().map((route) => ({ origin: route.origin, zones: hintedZones(route) }));
    // One endpoint without a hint turns zone routing off for the whole Service.
    if (hinted.some(({ zones }) => zones.length === 0)) return [];
    const zones = sortedUnique(
      (flow.facts.inCluster(cluster, "Node").items ?? []).flatMap(({ metadata }) => metadata.labels[LABEL.zone] ?? []),
    ).filter((zone) => hinted.some((each) => each.zones.includes(zone)));
    const skipped = hinted.filter(
      (each) => each.origin !== cluster && !each.zones.some((zone) => zones.includes(zone)),
    );
    if (zones.length === 0 || skipped.length === 0) return [];
    return draft(
      "topology-keeps-local",
      { cluster, zones, skipped: skipped.length },
      {
        cluster,
        consumers: [cluster],
        evidence: inSlices(flow, cluster, "endpoints[].hints.forZones", flow.declaration.consumerServiceName),
      },
    );
  });

export const PROXY_RULES: Rule[] = [headlessMismatch, sliceUnusable, topologyKeepsLocal];
