import type { ProblemView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { WHOLE } from "../diagnosis/outlets";
import { serviceKey, servicePath } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import type { Text } from "../language/text";
import { isMemberOutage } from "../problems/cause";
import type { Survey } from "../problems/survey";
import { summarize } from "../report/report";
import { type AlertClass, classOf, isMemberDown } from "./classes";
import { type Harm, harmsOf, worstHarm } from "./harm";
import { type Subject, subjectOf } from "./subject";

/** What Prometheus needs to raise one alert. */
export interface Alert {
  key: string;
  subject: Subject;
  class: AlertClass;
  code?: ProblemView["code"];
  services: number;
  title: Text;
  effect: Text;
  cause: Text;
  /** Of its page in the console. */
  path: string;
}

/** Harm that no problem accounts for, such as gaps that each close within the grace period but never stop coming. */
function unexplained(diagnosis: Diagnosis, harm: Harm): Alert {
  const { id } = diagnosis.flow;
  const { headline, reason } = summarize(diagnosis).verdict;
  return {
    key: `service ${serviceKey(id)}`,
    subject: id,
    class: harm,
    services: 1,
    title: serviceTopic(id),
    effect: headline,
    cause: reason,
    path: servicePath(id),
  };
}

/** One alert for each problem, in their order, and then one for each service whose harm none of them accounts for. */
export function alertsOf(survey: Survey, problems: ProblemView[]): Alert[] {
  const harmed = new Map(
    survey.diagnoses
      .filter((diagnosis) => harmsOf(diagnosis).size > 0)
      .map((diagnosis) => [serviceKey(diagnosis.flow.id), { diagnosis, explained: new Set<string>() }]),
  );

  /** A mere warning is never the reason for lost endpoints, even in a service that has both. */
  function claimHarms(problem: ProblemView): (Harm | undefined)[] {
    if (problem.severity !== "error" && !isMemberDown(problem, survey)) return [];
    return problem.services.flatMap((touched) => {
      const service = harmed.get(serviceKey(touched));
      if (!service) return [];
      const outlets = [WHOLE, ...touched.consumers];
      for (const outlet of outlets) service.explained.add(outlet);
      return outlets.map((outlet) => harmsOf(service.diagnosis).get(outlet));
    });
  }

  const ofProblems = problems.map((problem): Alert => {
    const { key, code, title, effect, cause, serviceCount, services, part } = problem;
    // A title names no service, and whoever reads a notification has no list of them beside it.
    const only = serviceCount === 1 && !part && !isMemberOutage(problem) ? services[0] : undefined;
    return {
      key,
      subject: subjectOf(problem),
      class: classOf(problem, worstHarm(claimHarms(problem)), survey),
      code,
      services: serviceCount,
      title: only ? `${serviceTopic(only)}: ${title}` : title,
      effect,
      cause,
      path: `/?problem=${encodeURIComponent(key)}`,
    };
  });
  const rest = [...harmed.values()].flatMap(({ diagnosis, explained }) => {
    const harm = worstHarm([...harmsOf(diagnosis)].map(([outlet, each]) => (explained.has(outlet) ? undefined : each)));
    return harm ? unexplained(diagnosis, harm) : [];
  });
  return [...ofProblems, ...rest];
}
