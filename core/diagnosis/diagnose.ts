import { factsOf } from "../fleet/facts";
import type { FleetReader } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import type { Ageing } from "../flow/ages";
import { trace } from "../flow/trace";
import type { Flow } from "../flow/types";
import { byText } from "../util/collections";
import { CATALOGUE } from "./catalogue";
import { HOPS } from "./catalogue/entry";
import type { Draft, Finding } from "./finding";
import { type Health, healthOf } from "./health";
import { isRootCause } from "./root-causes";
import { RULES } from "./rules";

export interface Diagnosis {
  flow: Flow;
  findings: Finding[];
  health: Health;
}

function isConverging({ code, cluster, hop, gaps, since }: Draft, ages: Ageing | undefined): boolean {
  if (!ages || !CATALOGUE[code].transient) return false;
  // Every key is asked about, so that each one's age is recorded.
  return (gaps?.length ? gaps : [`${code} ${hop} ${cluster}`]).map((key) => ages.isYoung(key, since)).every(Boolean);
}

function settle(drafts: Draft[], ages: Ageing | undefined): Finding[] {
  const judged = drafts.map((each) => ({
    each,
    converging: !each.covered && each.severity !== "info" && isConverging(each, ages),
  }));
  return judged.map(({ each, converging }) => {
    const rootCause = isRootCause(each, drafts);
    // What follows only from causes that are covered or still young is no more serious than they are.
    const excused =
      !rootCause &&
      each.code !== "cluster-unreadable" &&
      isRootCause(
        each,
        judged
          .filter((other) => !other.converging && !other.each.covered && other.each.severity !== "info")
          .map((other) => other.each),
      );
    const harmless = each.covered || converging || excused;
    return { ...each, rootCause, converging, severity: harmless ? "info" : each.severity };
  });
}

const SEVERITY_ORDER = ["error", "warning", "info"];

const rank = ({ rootCause, severity, hop, code, cluster, summary }: Finding) =>
  `${severity === "info" ? 1 : 0}${rootCause ? 0 : 1}${SEVERITY_ORDER.indexOf(severity)}${HOPS.indexOf(hop)} ${code} ${cluster} ${summary}`;

/** Without `ages` there is no grace, as for a snapshot. */
export function diagnose(fleet: FleetReader, id: ServiceId, now: number, ages?: Ageing): Diagnosis {
  const flow = trace(factsOf(fleet, id, now));
  const findings = settle(
    RULES.flatMap((rule) => rule(flow)).map((each) =>
      flow.declaration.plainHub ? { ...each, ...each.withoutKarmada } : each,
    ),
    ages,
  ).sort(byText(rank));
  return { flow, findings, health: healthOf(flow, findings) };
}
