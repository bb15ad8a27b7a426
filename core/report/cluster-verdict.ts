import type { ClusterReport, ClusterView, State } from "../api/types";
import type { Unknown } from "../fleet/reader";
import { serviceKey } from "../fleet/service-id";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";

type Verdict = ClusterReport["verdict"];

interface Known {
  cluster: ClusterView;
  /** The state of its consumer entry in each service. */
  states: State[];
  problems: ClusterReport["problems"];
  /** Why there may be services beyond those that were counted. */
  scope?: Text;
  loading: boolean;
}

/** A member with no route, or one left out of a snapshot, was never expected to answer. */
export const isFault = ({ why }: Pick<Unknown, "why">) => !["loading", "no-route", "not-captured"].includes(why);

export const isDown = ({ ready, problem }: Pick<ClusterView, "ready" | "problem">) =>
  ready === false || (problem !== undefined && isFault(problem));

/** What is wrong with the cluster itself comes before anything that its services could say. */
function outageOf({ name, problem, hidden, ready, readyMessage, recordUnread }: ClusterView): Verdict | undefined {
  if (problem && problem.why !== "loading") {
    return {
      state: isDown({ ready, problem }) ? "failed" : "unknown",
      headline:
        ready === false
          ? msg("{cluster} is not ready and cannot be read, so its endpoints are not known.", { cluster: name })
          : msg("{cluster} cannot be read, so its endpoints are not known.", { cluster: name }),
      reason: sentences(problem.message, problem.nextStep),
      since: problem.since,
    };
  }
  if (ready === false)
    return {
      state: "failed",
      headline: msg("{cluster} is not ready, so Karmada sends it no changes.", { cluster: name }),
      reason: readyMessage ?? "",
      since: recordUnread?.since,
    };
  if (hidden)
    return {
      state: "unknown",
      headline: msg("The endpoints in {cluster} are hidden from you.", { cluster: name }),
      reason: hidden,
    };
  return undefined;
}

function effectOf({ cluster: { name }, states, scope }: Known): { state: State; headline: Text } {
  const having = (state: State) => states.filter((each) => each === state).length;
  const [total, partial] = [states.length, scope !== undefined];
  const [failed, warned, passed] = [having("failed"), having("warning"), having("passed")];
  if (states.length === 0)
    return {
      state: "waiting",
      headline: scope
        ? msg("{cluster} consumes none of the services seen.", { cluster: name })
        : msg("{cluster} consumes no service.", { cluster: name }),
    };
  if (failed > 0)
    return {
      state: "failed",
      headline: msg(
        "Calls can fail for {count} of {total, plural, one {# service} other {# services}} {partial, select, true {seen in} other {in}} {cluster}.",
        { count: failed, total, partial, cluster: name },
      ),
    };
  if (warned > 0)
    return {
      state: "warning",
      headline: msg(
        "There is a warning for {count} of {total, plural, one {# service} other {# services}} {partial, select, true {seen in} other {in}} {cluster}.",
        { count: warned, total, partial, cluster: name },
      ),
    };
  if (passed < states.length)
    return {
      state: "unknown",
      headline: msg(
        "Endpoints are not confirmed for {count} of {total, plural, one {# service} other {# services}} {partial, select, true {seen in} other {in}} {cluster}.",
        { count: total - passed, total, partial, cluster: name },
      ),
    };
  return {
    state: scope ? "unknown" : "passed",
    headline: msg(
      "{total, plural, one {The # service} other {All # services}} {partial, select, true {seen in} other {in}} {cluster} {total, plural, one {has its} other {have their}} endpoints.",
      { total, partial, cluster: name },
    ),
  };
}

/** It is green only where the member and all services were read, and every one of them passed there. */
export function clusterVerdict(known: Known): Verdict {
  const { cluster, states, problems, scope, loading } = known;
  const outage = outageOf(cluster);
  if (outage) return outage;
  if (loading || cluster.problem)
    return {
      state: "waiting",
      headline: msg("The services in {cluster} are still being read.", { cluster: cluster.name }),
      reason: "",
    };

  const effect = effectOf(known);
  const passed = states.filter((state) => state === "passed").length;
  const affected = new Set(problems.flatMap(({ services }) => services.map(serviceKey))).size;
  // A cluster that gets all it needs may still fail others as their provider.
  const calm = effect.state !== "failed" && effect.state !== "warning";
  return {
    state: calm && problems.some(({ code }) => code !== "cluster-unreadable") ? "warning" : effect.state,
    headline: effect.headline,
    reason: sentences(
      passed > 0 &&
        passed < states.length &&
        msg("Endpoints are in place for {count, plural, one {# service} other {# services}}.", { count: passed }),
      problems.length > 0 &&
        msg(
          "{causes, plural, one {# cause affects} other {# causes affect}} {services, plural, one {# service} other {# services}} here.",
          { causes: problems.length, services: affected },
        ),
      scope,
    ),
  };
}
