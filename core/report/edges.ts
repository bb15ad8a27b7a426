import { sum } from "es-toolkit";
import type { Deliverer, EdgeView } from "../api/types";
import type { Unknown } from "../fleet/reader";
import { isWhole, linksFrom } from "../flow/links";
import type { Consumer, Flow, Link, Provider } from "../flow/types";
import { msg } from "../language/text";
import { ratio } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { hasReady, readyKeys } from "../objects/slices";
import { lackedRight } from "./lacked-right";

const unreadEdge = (unreadable: Unknown | undefined): EdgeView => ({
  state: "unknown",
  label: lackedRight(unreadable) ? msg("no right") : msg("not read"),
});

export function deliverers(links: Link[]): Deliverer[] {
  const writers = links
    .flatMap(({ copies = [] }) => copies)
    .filter(({ slice }) => hasReady(slice))
    .map(({ writer }) => writer);
  return [
    ...(writers.includes("karmada") ? ["Karmada" as const] : []),
    ...(writers.includes("fairlead") || links.some(({ viaOurWork }) => viaOurWork) ? ["Fairlead" as const] : []),
  ];
}

/** The provider's slices as the control plane holds them. Undefined where those were not read. */
export function collectedSlices(flow: Flow, provider: Provider) {
  const { viewing } = mechanismOf(flow);
  return viewing.hubCopiesOf ? viewing.hubCopiesOf(flow, provider) : provider.collected?.map(({ slice }) => slice);
}

/** The edge from a provider. `alarming` says that a shortfall has outlasted the grace period. */
export function outboundEdge(flow: Flow, provider: Provider, alarming: boolean): EdgeView {
  const { ready, verified, endpoints } = provider;
  const links = linksFrom(flow, provider);
  if (ready === null) return unreadEdge(provider.unreadable);
  if (!verified) return { state: "unknown", label: msg("{count} unverified", { count: ready }) };
  if (links.length === 0 && !mechanismOf(flow).viewing.servesOf) return { state: "waiting", label: "" };
  const crossed: EdgeView = { state: ready > 0 ? "passed" : "waiting", label: String(ready) };
  if (links.some((link) => (link.copies !== undefined || link.viaOurWork) && isWhole(link))) return crossed;
  const collected = collectedSlices(flow, provider);
  // Without what was collected, only a consumer's slices could show that the endpoints have left the provider.
  if (!collected) return ready > 0 ? { state: "unknown", label: String(ready) } : crossed;

  const held = readyKeys(collected);
  const current = endpoints.filter(({ ready, key }) => ready && held.has(key)).length;
  const outdated = held.size - endpoints.filter(({ key }) => held.has(key)).length;
  if (current === ready && outdated === 0) return crossed;
  return {
    state: alarming ? "failed" : "waiting",
    label: current < ready ? ratio(current, ready) : msg("{count} outdated", { count: outdated }),
  };
}

/** Of the endpoints that should come from other clusters, how many have. */
export const arrivedIn = (links: Link[]) =>
  sum(links.map(({ provider, missing }) => (provider.ready ?? 0) - missing.length));

/** What reaches a consumer. */
export function inboundEdge({ links, slices, dead, unverified, unreadable }: Consumer, alarming: boolean): EdgeView {
  if (!slices) return unreadEdge(unreadable);
  const lost = alarming ? "failed" : "waiting";
  if (dead) return { state: lost, label: msg("{count} dead", { count: dead }) };
  const arrived = arrivedIn(links);
  const absent = sum(links.map(({ missing }) => missing.length));
  const seen = arrivedIn(links.filter(({ provider }) => provider.verified));
  if (absent > 0) return { state: lost, label: ratio(seen, arrived + absent) };
  if (unverified) return { state: "unknown", label: msg("{count} unverified", { count: unverified }) };
  if (links.some(({ provider }) => !provider.verified)) return { state: "unknown", label: String(seen) };
  return { state: arrived > 0 ? "passed" : "waiting", label: String(arrived) };
}
