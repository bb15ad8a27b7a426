import { orderBy, sortBy, sumBy } from "es-toolkit";
import type { Gap, HistoryEntry, Moment } from "../api/types";
import { HEALTHS, worstOf } from "../findings/standing";
import { parseServiceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";
import { groupBy } from "../util/collections";
import {
  authorOf,
  type Burst,
  burstsOf,
  changeView,
  type DiffOf,
  type KeptChange,
  lastChanges,
  leadUpTo,
  servicesIn,
  titleOf,
} from "./changes";
import type { Episode, Spell } from "./episode";
import { formatSpan, overlapMs, type Period } from "./period";
import type { Turn } from "./turns";

/** An episode as one user may see it. */
export interface SeenEpisode extends Omit<Episode, "words"> {
  title: Text;
  cause?: Text;
  effect?: Text;
  spells: Spell[];
}

/** A traffic test, as the timeline of its service has it. */
export interface KeptTest extends Omit<Moment, "source"> {
  id: number;
  service: string;
}

/** All that happened in a range, and just before it. */
export interface Happenings {
  now: number;
  episodes: SeenEpisode[];
  turns: Turn[];
  changes: KeptChange[];
  tests: KeptTest[];
  gaps: Gap[];
  diffOf: DiffOf;
}

const NOTHING = { steps: [], changes: [], changeCount: 0, services: [], serviceCount: 0 };

/** A turn and the problem that it belongs to are not noticed at quite the same moment. */
const TURN_SLACK_MS = 5000;

const belongsTo = ({ problem, at }: Turn, { key, beganAt, endedAt = Infinity }: SeenEpisode) =>
  problem === key && at >= beganAt - TURN_SLACK_MS && at <= endedAt + TURN_SLACK_MS;

function courseOf({ ending, atLeast }: SeenEpisode, ms: number, isInGap: boolean): Text {
  const span = atLeast || ending === "unseen" ? msg("at least {span}", { span: formatSpan(ms) }) : formatSpan(ms);
  switch (ending) {
    case "cleared":
      return msg("Cleared after {span}.", { span });
    case "replaced":
      return msg("Another problem took its place after {span}.", { span });
    case "deleted":
      return msg("It ended after {span}, as what it was about was removed.", { span });
    case "unconfirmed":
      return msg("It went out of sight after {span}. No recovery was seen.", { span });
    case "unseen":
      return msg("It lasted {span}, and ended while Fairlead was not watching.", { span });
    case "left":
      return msg("It no longer touched the services that you may see after {span}.", { span });
    default:
      return isInGap
        ? msg("It was still open when last seen, after {span}.", { span })
        : msg("Still open after {span}.", { span });
  }
}

function problemEntry(
  episode: SeenEpisode,
  { now, turns, gaps, changes, diffOf }: Happenings,
  most?: number,
): HistoryEntry {
  const { id, key, code, severity, cluster, beganAt, endedAt, atLeast, title, cause, effect } = episode;
  const ending = episode.ending as Exclude<SeenEpisode["ending"], "absorbed">;
  const lastSeenAt = gaps.find(({ lasts }) => lasts)?.from;
  // The control plane's own outage is the very reason for the gap.
  const isInGap = lastSeenAt !== undefined && !(episode.part === "apiserver" && gaps.at(-1)?.why === "blind");
  const period = { from: beganAt, to: endedAt ?? (isInGap ? Math.max(beganAt, lastSeenAt) : now) };
  const unseenMs = sumBy(gaps, (gap) =>
    episode.part === "apiserver" && gap.why === "blind" ? 0 : overlapMs(gap, period),
  );
  const byService = groupBy(episode.spells, ({ service }) => service);
  const services = [...byService].map(([service, spells]) => ({
    service,
    health: worstOf(spells.map(({ health }) => health)),
  }));
  const [only] = services.length === 1 && !episode.isOutage ? services : [];
  const before = leadUpTo(beganAt);
  // No change to a service takes a cluster or a part of Karmada down.
  const suspects = episode.isOutage
    ? []
    : changes.filter(
        ({ at, services }) => at >= before.from && at <= before.to && services.some((each) => byService.has(each)),
      );
  return {
    ...NOTHING,
    ...{ id, cluster },
    type: "problem",
    at: beganAt,
    until: endedAt,
    state: severity === "error" ? "failed" : "warning",
    title: only ? msg("{service}: {title}", { service: serviceTopic(parseServiceKey(only.service)), title }) : title,
    summary: sentences(
      courseOf(episode, period.to - period.from, isInGap),
      unseenMs > 0 && msg("Fairlead did not see {span} of that.", { span: formatSpan(unseenMs) }),
    ),
    problem: { key, code, severity, atLeast, ending, unseenMs, cause, effect, leadUp: lastChanges(suspects, diffOf) },
    steps: turns.filter((turn) => belongsTo(turn, episode)).map(({ at, state, text }) => ({ at, state, text })),
    services: sortBy(services, [({ health }) => HEALTHS.indexOf(health), "service"])
      .slice(0, most)
      .map(({ service, health }) => ({ ...parseServiceKey(service), health })),
    serviceCount: services.length,
  };
}

function changeEntry(burst: Burst, diffOf: DiffOf, most?: number): HistoryEntry {
  const [{ id, at, action, target }] = burst;
  const services = servicesIn(burst).sort();
  return {
    ...NOTHING,
    id: `change ${id}`,
    type: "change",
    at,
    state: "waiting",
    title: titleOf(burst),
    summary: authorOf(burst),
    cluster: action === "drain" || action === "restore" ? target : undefined,
    changes: burst.slice(0, most).map((change) => changeView(change, diffOf)),
    changeCount: burst.length,
    services: services.slice(0, most).map(parseServiceKey),
    serviceCount: services.length,
  };
}

const turnEntry = ({ at, aspect, cluster, state, text }: Turn): HistoryEntry => ({
  ...NOTHING,
  ...{ at, state, cluster },
  id: `${at} ${aspect} ${cluster ?? ""}`.trim(),
  type: "cluster",
  title: text,
  summary: "",
});

const testEntry = ({ id, at, state, text, service }: KeptTest): HistoryEntry => ({
  ...NOTHING,
  ...{ at, state },
  id: `traffic ${id}`,
  type: "traffic",
  title: msg("Traffic test of {service}", { service: serviceTopic(parseServiceKey(service)) }),
  summary: text,
  services: [parseServiceKey(service)],
  serviceCount: 1,
});

const gapEntry = ({ from, to, text, lasts }: Gap): HistoryEntry => ({
  ...NOTHING,
  id: `gap ${from}`,
  type: "gap",
  at: from,
  until: lasts ? undefined : to,
  state: "unknown",
  title: text,
  summary: msg("For {span}. What happened meanwhile may be missing.", { span: formatSpan(to - from) }),
});

/**
 * The entries of a range, newest first. Each is put into words only when `entry` is called, which gives at most `most`
 * of its services and changes.
 */
export function entriesOf(happenings: Happenings, { from, to }: Period) {
  const { episodes, turns, changes, tests, gaps, diffOf } = happenings;
  const isWithin = ({ at }: { at: number }) => at >= from && at <= to;
  const byKey = groupBy(episodes, ({ key }) => key);
  const isOfProblem = (turn: Turn) => byKey.get(turn.problem)?.some((episode) => belongsTo(turn, episode));
  const item = (type: HistoryEntry["type"], at: number, entry: (most?: number) => HistoryEntry) => ({
    type,
    at,
    entry,
  });
  // Of two at the same time, the later in this list is taken to follow from the earlier.
  const oldestFirst = [
    ...gaps.filter((gap) => gap.to >= from && gap.from <= to).map((gap) => item("gap", gap.from, () => gapEntry(gap))),
    ...burstsOf(changes.filter(isWithin)).map((burst) =>
      item("change", burst[0].at, (most) => changeEntry(burst, diffOf, most)),
    ),
    ...tests.map((test) => item("traffic", test.at, () => testEntry(test))),
    ...turns
      .filter((turn) => isWithin(turn) && !isOfProblem(turn))
      .map((turn) => item("cluster", turn.at, () => turnEntry(turn))),
    ...episodes
      .filter(({ ending }) => ending !== "absorbed")
      .map((episode) => item("problem", episode.beganAt, (most) => problemEntry(episode, happenings, most))),
  ];
  return orderBy(oldestFirst.reverse(), ["at"], ["desc"]);
}
