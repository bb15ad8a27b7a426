import type { ServiceSummary } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import { SLICE_FAULTS } from "../findings/catalogue/consequences";
import { type Finding, isCause, lowersHealth } from "../findings/finding";
import { isExternalName } from "../flow/usable";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";
import { passFrom } from "../traffic/standing";
import { isoTime } from "../util/time";
import { effectOf } from "./effect";
import { STATE_OF_HEALTH } from "./health";

const isInFlight = ({ code }: Finding) => CATALOGUE[code].family === SLICE_FAULTS;

function causeOf({ flow, findings, health, awaitsFirstRead }: Diagnosis): Text {
  const causes = findings.filter(isCause);
  const [first] = causes;
  if (first) {
    const others = new Set(causes.map(({ code }) => code)).size - 1;
    const summary = first.held ? msg("Last seen: {summary}", { summary: first.summary }) : first.summary;
    return others === 0
      ? summary
      : sentences(
          summary,
          msg("{count, plural, one {There is # more cause.} other {There are # more causes.}}", { count: others }),
        );
  }
  const young =
    findings.find(({ converging, rootCause }) => converging && rootCause) ??
    findings.find(({ converging }) => converging);
  if (young)
    return isInFlight(young) || young.gaps
      ? msg("Endpoints have changed, and are still being copied.")
      : msg("This may be temporary: {summary}", { summary: young.summary });
  if (awaitsFirstRead) return msg("Some checks wait for objects that are still being read.");
  if (findings.some(({ covered }) => covered)) return msg("Fairlead delivers what Karmada does not.");
  if (health !== "healthy" || flow.consumers.length === 0 || isExternalName(flow.declaration.service)) return "";
  return passFrom(flow, flow.declaration.consumers)
    ? msg("A traffic test has passed from every consumer.")
    : msg("If calls still fail, the pod network is what is left.");
}

const earliest = (times: (number | undefined)[]) => {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
};

/** When the health was last confirmed, if it is kept from then and is worse than what can be seen now. */
export function heldAsOf({ findings, standings, health }: Diagnosis): number | undefined {
  const worst = [...standings.values()].filter((standing) => standing.health === health);
  const alarms = findings.filter(lowersHealth);
  const observed = health === "broken" ? worst.some(({ held }) => !held) : alarms.some(({ held }) => !held);
  return observed
    ? undefined
    : earliest([...worst, ...(health === "broken" ? [] : alarms)].map(({ held }) => held?.asOf));
}

/** The effect, and then its cause. */
export function verdictOf(diagnosis: Diagnosis): ServiceSummary["verdict"] {
  const { health, findings } = diagnosis;
  const young = findings.some(lowersHealth) ? [] : findings.filter(({ converging }) => converging);
  return {
    headline: effectOf(diagnosis),
    reason: causeOf(diagnosis),
    state: young.length > 0 && health === "healthy" ? "waiting" : STATE_OF_HEALTH[health],
    changedAt: isoTime(earliest(young.map(({ beganAt }) => beganAt))),
  };
}
