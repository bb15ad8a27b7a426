import { selectedPods } from "../flow/backends";
import type { Flow, Provider } from "../flow/types";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { isPodReady } from "../objects/pods";
import { consumersBeside, outsideUserOf, useOf } from "./users";

/** How far a drain or a restore has got, by what the consumers really hold. */
export interface Progress {
  /** `written` is the end where there is nothing that Fairlead could see. */
  outcome: "done" | "pending" | "written";
  detail: Text;
  /** All that is open is a cluster that cannot be read, so waiting for long is of no use. */
  blind?: boolean;
}

const pending = (detail: Text): Progress => ({ outcome: "pending", detail });

const unconfirmed = (names: Text[]) =>
  names.length > 0 && msg("It is not confirmed in {clusters}, which cannot be read.", { clusters: listed(names) });

/** What comes of the users that have yet to follow, and of those that cannot be read. */
function judge(flow: Flow, behind: Text | false, unread: Text[], done: Text): Progress {
  const unknown = mechanismOf(flow).diagnosing.whyListsIncomplete(flow);
  if (behind || unread.length > 0 || unknown)
    return { ...pending(sentences(behind, unconfirmed(unread), unknown?.message)), blind: !behind };
  return mechanismOf(flow).draining?.outsideUserOf && !outsideUserOf(flow)
    ? { outcome: "written", detail: msg("Fairlead cannot see whether the load balancer has followed.") }
    : { outcome: "done", detail: done };
}

export function drainProgress(flow: Flow, cluster: string): Progress {
  if (flow.declaration.providers.includes(cluster)) return pending(msg("{cluster} is still a provider.", { cluster }));
  const use = useOf(flow, cluster);
  const using = use.filter(({ count }) => count);
  if (using.length === 0 && mechanismOf(flow).draining?.mayReturn?.(flow, cluster))
    return pending(msg("Karmada still collects the endpoints of {cluster}, so they may come back.", { cluster }));
  const starved = consumersBeside(flow, cluster).filter(({ live }) => live === 0);
  return judge(
    flow,
    using.length > 0 &&
      msg("Endpoints of {cluster} are still in use: {users}.", {
        cluster,
        users: listed(using.map(({ name, count }) => msg("{count} in {name}", { count, name }))),
      }),
    use.filter(({ count }) => count === null).map(({ name }) => name),
    sentences(
      use.length > 0
        ? msg("No endpoint of {cluster} is left in {users}.", { cluster, users: listed(use.map(({ name }) => name)) })
        : msg("No other cluster calls it."),
      starved.length > 0 &&
        msg("No live endpoint is left in {clusters}.", { clusters: listed(starved.map((each) => each.cluster)) }),
    ),
  );
}

/** How many of the provider's endpoints each user can call. */
function arrivals(flow: Flow, { cluster }: Provider) {
  if (outsideUserOf(flow)) return useOf(flow, cluster);
  return consumersBeside(flow, cluster).map((consumer) => ({
    name: consumer.cluster,
    count: consumer.slices
      ? consumer.routes().filter((route) => route.origin === cluster && route.expected).length
      : null,
  }));
}

export function restoreProgress(flow: Flow, cluster: string): Progress {
  const provider = flow.providers.find((each) => each.cluster === cluster);
  if (!provider) return pending(msg("{cluster} is not a provider yet.", { cluster }));
  const { verified, ready } = provider;
  if (!verified)
    return { ...pending(msg("{cluster} cannot be read, so its endpoints are not known.", { cluster })), blind: true };
  if (!ready) {
    const detail = msg("{cluster} is a provider again, and has no ready endpoint.", { cluster });
    // Its Service may be new, and ready Pods then become endpoints in a moment.
    return { outcome: selectedPods(flow, provider)?.some(isPodReady) === false ? "written" : "pending", detail };
  }
  const use = arrivals(flow, provider);
  const lacking = use.filter(({ count }) => count !== null && count < ready).map(({ name }) => name);
  return judge(
    flow,
    lacking.length > 0 && msg("Endpoints of {cluster} have yet to reach {users}.", { cluster, users: listed(lacking) }),
    use.filter(({ count }) => count === null).map(({ name }) => name),
    use.length > 0
      ? msg(
          "{count, plural, one {The # endpoint of {cluster} is} other {All # endpoints of {cluster} are}} back in {users}.",
          {
            count: ready,
            cluster,
            users: listed(use.map(({ name }) => name)),
          },
        )
      : msg("No other cluster calls it."),
  );
}
