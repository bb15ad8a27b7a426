import { sortBy, uniqBy } from "es-toolkit";
import { isWorkFor } from "../fleet/belonging";
import type { Facts } from "../fleet/facts";
import type { Provider } from "../flow/types";
import { carriedSlices, worksIn } from "../flow/works";
import type { Work } from "../objects/karmada";
import { endpointsOf, foreignManager, isSource, serviceOfSlice } from "../objects/slices";
import { isSuspended } from "../objects/works";
import { readMember } from "./member";

function readProvider(facts: Facts, cluster: string, works: readonly Work[] | undefined) {
  const { member, slices } = readMember(facts, cluster, facts.id.name);
  const collected =
    works &&
    carriedSlices(worksIn(works, cluster).filter((work) => isSuspended(work) && isWorkFor(facts.id, work))).filter(
      ({ slice }) => isSource(slice) && serviceOfSlice(slice) === facts.id.name,
    );
  const standIns = collected?.length ? collected.map(({ slice }) => slice) : undefined;
  const known = slices ?? standIns;
  const sources = known && sortBy(known.filter(isSource), [({ metadata }) => metadata.name]);
  return { ...member, sources, verified: slices !== undefined, collected };
}

export function traceProviders(facts: Facts, clusters: string[], works: readonly Work[] | undefined): Provider[] {
  const providers = clusters.map((cluster) => readProvider(facts, cluster, works));
  const native = new Set(
    providers.flatMap(({ sources = [] }) =>
      sources
        .filter((slice) => !foreignManager(slice))
        .flatMap(endpointsOf)
        .map(({ address }) => address),
    ),
  );
  return providers.map((provider) => {
    // Another system's copy of a provider's address is not a second endpoint.
    const own = (provider.sources ?? [])
      .flatMap(endpointsOf)
      .filter(({ slice, address }) => !foreignManager(slice) || !native.has(address));
    const endpoints = sortBy(
      uniqBy(
        own.sort((a, b) => Number(b.ready) - Number(a.ready)),
        ({ address }) => address,
      ),
      [({ address }) => address],
    );
    return { ...provider, endpoints, ready: provider.sources ? endpoints.filter(({ ready }) => ready).length : null };
  });
}
