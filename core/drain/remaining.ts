import { sumBy } from "es-toolkit";
import type { Consumer, Flow, Route } from "../flow/types";
import type { Check } from "../form/proposal";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { hasReady, isSource } from "../objects/slices";
import { applyFailure } from "../objects/works";
import { groupBy } from "../util/collections";
import { consumersBeside, outsideUserOf } from "./users";

// What a service and each of its consumers would be left with after a drain.

/** `gone` are the clusters that no longer provide although the flow may not show that yet. */
const othersThan = ({ providers }: Flow, cluster: string, gone: string[]) =>
  providers.map((each) => each.cluster).filter((name) => name !== cluster && !gone.includes(name));

/** Only what has arrived counts, and only where it stays: the copies of a former provider may go at any moment. */
function shareOf(consumer: Consumer, cluster: string, others: string[]) {
  const isOwn = ({ origin, slice }: Route) => origin === consumer.cluster && isSource(slice);
  const routes = consumer.routes();
  const lost = routes.filter((route) => route.origin === cluster && !isOwn(route));
  const kept = routes.filter(
    (route) => route.liveness === "live" && route.endpoint.ready && (isOwn(route) || others.includes(route.origin)),
  );
  return { cluster: consumer.cluster, keeps: kept.length, lost };
}

/** For a consumer that cannot be read, Karmada's Works and ours are the only evidence. */
const isSentAnyOf = ({ links }: Consumer, providers: string[]) =>
  links.some(
    ({ provider, dispatched = [], viaOurWork }) =>
      providers.includes(provider.cluster) &&
      Boolean(provider.ready) &&
      (viaOurWork || dispatched.some(({ work, slice }) => hasReady(slice) && !applyFailure(work))),
  );

function whyNoProvider({ providers }: Flow, cluster: string, others: string[]): Text | undefined {
  const remaining = providers.filter((each) => others.includes(each.cluster));
  if (remaining.some(({ verified, ready }) => verified && ready)) return undefined;
  if (remaining.length === 0) return msg("{cluster} is its only provider, so it would have no endpoint.", { cluster });
  const unread = remaining.filter(({ verified }) => !verified).map((each) => each.cluster);
  return unread.length > 0
    ? msg("No other provider is known to have a live endpoint: {clusters} cannot be read.", {
        clusters: listed(unread),
      })
    : msg("No other provider has a ready endpoint.");
}

/** An error where the service or a consumer would lose its last live endpoint, and a warning where it might. */
export function lossChecks(flow: Flow, cluster: string, gone: string[] = []): Check[] {
  const others = othersThan(flow, cluster, gone);
  const noProvider = whyNoProvider(flow, cluster, others);
  if (noProvider) return [{ key: "no-provider", severity: "error", message: noProvider }];

  const consumers = consumersBeside(flow, cluster);
  const emptied = consumers
    .map((consumer) => shareOf(consumer, cluster, others))
    .filter(({ keeps, lost }) => keeps === 0 && lost.some(({ liveness }) => liveness !== "dead"));
  const [sure, unsure] = [true, false].map((isSure) =>
    emptied
      .filter(({ lost }) => lost.some(({ liveness }) => liveness === "live") === isSure)
      .map((each) => each.cluster),
  ) as [Text[], Text[]];
  const outside = outsideUserOf(flow);
  if (outside?.endpointsOf(cluster) && sumBy(others, (name) => outside.endpointsOf(name) ?? 0) === 0)
    sure.push(outside.name);
  // The engine writes to a member directly, which no Work shows.
  const mayUse = (each: Consumer) => !flow.works || flow.declaration.optedIn || isSentAnyOf(each, [cluster]);
  const unread = consumers
    .filter((each) => !each.slices && mayUse(each) && !isSentAnyOf(each, others))
    .map((each) => each.cluster);
  const message = (clusters: Text[], known: boolean) =>
    msg(
      "It {known, select, true {would} other {might}} leave {clusters} with no endpoint, as none of another provider is seen there.",
      { clusters: listed(clusters), known },
    );
  if (sure.length > 0) return [{ key: "last-endpoint", severity: "error", message: message(sure, true) }];
  const doubted = [...unsure, ...unread];
  return doubted.length > 0 ? [{ key: "last-endpoint", severity: "warning", message: message(doubted, false) }] : [];
}

/** What each consumer keeps. Those that fare alike share their sentence. */
export function whatRemains(flow: Flow, cluster: string): Text[] {
  const others = othersThan(flow, cluster, []);
  const consumers = consumersBeside(flow, cluster);
  if (consumers.length === 0) {
    const count = sumBy(flow.providers, (each) => (others.includes(each.cluster) && each.verified && each.ready) || 0);
    return [msg("The other providers keep {count, plural, one {# endpoint} other {# endpoints}}.", { count })];
  }
  const shares = consumers.filter(({ slices }) => slices).map((each) => shareOf(each, cluster, others));
  const unread = consumers.filter(({ slices }) => !slices).map((each) => each.cluster);
  return [
    ...[...groupBy(shares, ({ keeps, lost }) => `${keeps} ${lost.length}`).values()].map((group) =>
      msg(
        "{clusters} {count, plural, one {keeps} other {each keep}} {keeps, plural, one {# live endpoint} other {# live endpoints}}, and {count, plural, one {loses} other {lose}} {loses, plural, =0 {none} other {#}}.",
        {
          clusters: listed(
            group.map((each) => each.cluster),
            6,
          ),
          count: group.length,
          keeps: group[0].keeps,
          loses: group[0].lost.length,
        },
      ),
    ),
    ...(unread.length > 0
      ? [msg("{clusters} cannot be read, so what remains there is not known.", { clusters: listed(unread) })]
      : []),
  ];
}
