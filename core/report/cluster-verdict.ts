import type { ClusterReport, ClusterView, State } from "../api/types";
import type { Unknown } from "../fleet/reader";
import { serviceKey } from "../fleet/service-id";
import { msg, type Text } from "../language/text";
import { count } from "../language/words";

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

const sentences = (...all: (Text | undefined | false)[]): Text => {
  const [first = "", ...rest] = all.filter((each): each is Text => Boolean(each));
  return rest.reduce((text, next) => msg`${text} ${next}`, first);
};

/** A member with no route, or one left out of a snapshot, was never expected to answer. */
export const isFault = ({ why }: Pick<Unknown, "why">) => !["loading", "no-route", "not-captured"].includes(why);

/** What is wrong with the cluster itself comes before anything that its services could say. */
function outageOf({ name, problem, hidden, ready, readyMessage, recordUnread }: ClusterView): Verdict | undefined {
  if (problem && problem.why !== "loading") {
    return {
      state: ready === false || isFault(problem) ? "failed" : "unknown",
      headline:
        ready === false
          ? msg`${name} is not ready and cannot be read, so its endpoints are not known.`
          : msg`${name} cannot be read, so its endpoints are not known.`,
      reason: sentences(problem.message, problem.nextStep),
      since: problem.since,
    };
  }
  if (ready === false)
    return {
      state: "failed",
      headline: msg`${name} is not ready, so Karmada sends it no changes.`,
      reason: readyMessage ?? "",
      since: recordUnread?.since,
    };
  if (hidden) return { state: "unknown", headline: msg`The endpoints in ${name} are hidden from you.`, reason: hidden };
  return undefined;
}

function effectOf({ cluster: { name }, states, scope }: Known): { state: State; headline: Text } {
  const having = (state: State) => states.filter((each) => each === state).length;
  const all = count(states.length, "service");
  const here = scope ? msg`${all} seen in ${name}` : msg`${all} in ${name}`;
  const [failed, warned, passed] = [having("failed"), having("warning"), having("passed")];
  if (states.length === 0)
    return {
      state: "waiting",
      headline: scope ? msg`${name} consumes none of the services seen.` : msg`${name} consumes no service.`,
    };
  if (failed > 0) return { state: "failed", headline: msg`Calls can fail for ${failed} of ${here}.` };
  if (warned > 0) return { state: "warning", headline: msg`A warning stands for ${warned} of ${here}.` };
  if (passed < states.length)
    return { state: "unknown", headline: msg`Endpoints are not confirmed for ${states.length - passed} of ${here}.` };
  return {
    state: scope ? "unknown" : "passed",
    headline: passed === 1 ? msg`The ${here} has its endpoints.` : msg`All ${here} have their endpoints.`,
  };
}

/** It is green only where the member and all services were read, and every one of them passed there. */
export function clusterVerdict(known: Known): Verdict {
  const { cluster, states, problems, scope, loading } = known;
  const outage = outageOf(cluster);
  if (outage) return outage;
  if (loading || cluster.problem)
    return { state: "waiting", headline: msg`The services in ${cluster.name} are still being read.`, reason: "" };

  const effect = effectOf(known);
  const passed = states.filter((state) => state === "passed").length;
  const touched = count(new Set(problems.flatMap(({ services }) => services.map(serviceKey))).size, "service");
  // A cluster that gets all it needs may still fail others as their provider.
  const calm = effect.state !== "failed" && effect.state !== "warning";
  return {
    state: calm && problems.some(({ code }) => code !== "cluster-unreadable") ? "warning" : effect.state,
    headline: effect.headline,
    reason: sentences(
      passed > 0 && passed < states.length && msg`Endpoints are in place for ${count(passed, "service")}.`,
      problems.length === 1 && msg`1 cause touches ${touched} here.`,
      problems.length > 1 && msg`${problems.length} causes touch ${touched} here.`,
      scope,
    ),
  };
}
