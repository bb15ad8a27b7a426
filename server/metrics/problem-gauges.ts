import { alertsOf } from "@/core/alerts/alerts";
import { ALERT_CLASSES } from "@/core/alerts/classes";
import { hasInternalError } from "@/core/findings/finding";
import { proxyOutage } from "@/core/fleet/cluster-proxy";
import { problemsOf } from "@/core/problems/problems";
import type { Survey } from "@/core/problems/survey";
import { groupBy } from "@/core/util/collections";
import { type Gauges, SERVICE_LABELS, serviceLabels } from "./gauges";
import { labelText } from "./label-text";

/** An effect or a cause makes a new series whenever a count in it changes, so only the worst problems have them. */
const MOST_WORDED = 200;

export interface ProblemSource {
  survey(): Survey;
  /** Whether some cluster or service has yet to be read for the first time. */
  isLoading(): boolean;
  /** Where links lead. Undefined until the console listens. */
  origin(): string | undefined;
}

export function addProblemGauges(gauges: Gauges, source: ProblemSource): void {
  const current = gauges.oncePerScrape(() => {
    const survey = source.survey();
    const { problems, karmada } = problemsOf(survey);
    return { survey, problems, karmada, loading: source.isLoading() };
  });
  gauges.add(
    "problems",
    "Causes in the fleet, however many services each touches",
    ["code", "severity", "cluster"],
    () =>
      [...groupBy(current().problems, ({ code, severity, cluster }) => `${code} ${severity} ${cluster}`).values()].map(
        (group) => [
          { code: group[0].code, severity: group[0].severity, cluster: group[0].cluster ?? "" },
          group.length,
        ],
      ),
  );
  gauges.add(
    "problem_services",
    "Services that one problem touches, with what its alert needs as labels",
    ["problem", "class", "severity", "cluster", ...SERVICE_LABELS, "code", "title", "effect", "cause", "link"],
    () => {
      const { survey, problems } = current();
      const origin = source.origin();
      return alertsOf(survey, problems).map((alert, rank) => [
        {
          problem: alert.key,
          class: alert.class,
          severity: ALERT_CLASSES[alert.class],
          cluster: alert.subject.cluster ?? "",
          ...serviceLabels(alert.subject),
          code: alert.code ?? "",
          title: labelText(alert.title),
          effect: rank < MOST_WORDED ? labelText(alert.effect) : "",
          cause: rank < MOST_WORDED ? labelText(alert.cause) : "",
          link: origin ? origin + alert.path : "",
        },
        alert.services,
      ]);
    },
  );
  gauges.add(
    "view_complete",
    "0 while the fleet is loading or the control plane cannot be read, so that problems may be missing",
    [],
    () => {
      const { survey, loading } = current();
      return [[{}, Number(!loading && !survey.hubProblem && !proxyOutage(survey.fleet))]];
    },
  );
  gauges.add("service_undiagnosed", "1 for each service that has an internal error", SERVICE_LABELS, () =>
    current()
      .survey.diagnoses.filter(hasInternalError)
      .map(({ flow }) => [serviceLabels(flow.id), 1]),
  );
  gauges.add("console_info", "1, with the address that links lead to as a label", ["url"], () => {
    const url = source.origin();
    return url ? [[{ url }, 1]] : [];
  });
  gauges.add(
    "karmada_up",
    "1 while a part of Karmada is up, and 0 while it is down. An unknown one has no series",
    ["part", "cluster"],
    () =>
      current()
        .karmada.filter(({ status }) => status !== "unknown")
        .map(({ part, cluster = "", status }) => [{ part, cluster }, Number(status === "up")]),
  );
}
