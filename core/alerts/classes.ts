import type { ProblemView } from "../api/types";
import { KARMADA_PARTS } from "../findings/catalogue/scope";
import { isMemberOutage, UNACCEPTED } from "../problems/cause";
import { STALLED } from "../problems/stalled-collection";
import type { Survey } from "../problems/survey";
import type { Harm } from "./harm";

/** Each has one alerting rule in deploy/alerts.yaml. */
export const ALERT_CLASSES = {
  "member-down": "critical",
  "component-down": "critical",
  "writer-missing": "critical",
  "internal-error": "critical",
  broken: "critical",
  "no-live": "critical",
  dead: "critical",
  "component-impaired": "warning",
  unreadable: "warning",
  "sync-failing": "warning",
  lacking: "warning",
  degraded: "warning",
} as const;

export type AlertClass = keyof typeof ALERT_CLASSES;

const COMPONENTS: string[] = [...KARMADA_PARTS, STALLED];
/** Endpoints keep flowing without these, so they wake someone only once calls fail. */
const DISPENSABLE: string[] = ["scheduler", UNACCEPTED];

/**
 * A member that falls silent counts as down before Karmada marks it not ready, so that both are one alert. One that
 * refuses Fairlead, or whose agent still reports, is alive.
 */
export function isMemberDown(problem: ProblemView, { clusters }: Survey): boolean {
  if (!isMemberOutage(problem)) return false;
  const { cluster, severity } = problem;
  const member = clusters.find(({ name }) => name === cluster);
  return severity === "error" || (member?.problem?.why === "unreachable" && !(member.mode === "Pull" && member.ready));
}

/** Which alert a problem calls for, given the worst harm that it does. */
export function classOf(problem: ProblemView, harm: Harm | undefined, survey: Survey): AlertClass {
  const { key, code } = problem;
  const failsCalls = harm !== undefined && ALERT_CLASSES[harm] === "critical";
  if (isMemberOutage(problem)) return isMemberDown(problem, survey) ? "member-down" : "unreadable";
  if (COMPONENTS.includes(key))
    return DISPENSABLE.includes(key) && !failsCalls ? "component-impaired" : "component-down";
  if (code === "engine-not-running" || code === "gateway-not-running") return "writer-missing";
  if (code === "internal-error") return code;
  if (code === "sync-failing" && !failsCalls) return code;
  return harm ?? "degraded";
}
