import type { ConsumerSummary } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, type Finding } from "../findings/finding";
import { HEALTHS } from "../findings/standing";
import { serviceKey } from "../fleet/service-id";
import { summarize } from "../report/report";
import { worstConsumersFirst } from "../report/worst-consumer";

/** What one problem does to one service. */
export interface Touch {
  diagnosis: Diagnosis;
  /** The one that does most harm comes first. */
  findings: [Finding, ...Finding[]];
  /** Those that feel it, the worst hit first. */
  consumers: ConsumerSummary[];
  isError: boolean;
  /** The service is broken for a caller who feels this problem. */
  breaks: boolean;
  /** Sorts the worst first. */
  rank: string;
}

export function touchOf(diagnosis: Diagnosis, findings: Touch["findings"]): Touch {
  const { health, flow } = diagnosis;
  const consumers = worstConsumersFirst(
    summarize(diagnosis).consumers.filter(({ cluster }) => findings.some((finding) => affects(finding, cluster))),
  );
  const isError = findings.some(({ severity }) => severity === "error");
  const felt = consumers[0]?.health ?? health;
  const breaks = isError && felt === "broken";
  const rank = `${Number(!isError)} ${HEALTHS.indexOf(felt)} ${serviceKey(flow.id)}`;
  return { diagnosis, findings, consumers, isError, breaks, rank };
}
