import { sortBy } from "es-toolkit";
import type { ClusterTotal, Outage } from "../api/list";
import type { State } from "../api/types";
import type { Unknown } from "../fleet/reader";
import { msg, type Text } from "../language/text";
import { commaSeparated } from "../language/words";
import { isKnownNotReady, notReadySince } from "../objects/clusters";
import { conditionOf } from "../objects/meta";
import { isoTime } from "../util/time";
import { addUp, type Contribution, type Sums } from "./cluster-sums";
import { isFault } from "./cluster-verdict";

const WORST_FIRST: State[] = ["failed", "warning", "unknown", "waiting", "passed"];

function tallyOf(sums: Sums): Text {
  const { consumes, counted, uncounted, expected, expectedUnknown, live, dead, unverified, missing, unexpected } = sums;
  if (consumes === 0) return msg("Consumes none");
  if (counted === 0) return uncounted > 0 ? msg("Not known") : msg("No count");
  const isShare = uncounted + expectedUnknown + unexpected === 0 && expected > 0;
  const whole = isShare ? msg("{live} of {expected} live", { live, expected }) : msg("{count} live", { count: live });
  const parts = [
    uncounted > 0 ? msg("at least {count} live", { count: live }) : whole,
    dead > 0 && msg("{count} dead", { count: dead }),
    unverified > 0 && msg("{count} unverified", { count: unverified }),
    missing > 0 && !isShare && msg("{count} missing", { count: missing }),
  ];
  return commaSeparated(parts.filter((part) => part !== false));
}

function notesOf({ consumes: total, failed, warning, unknown, provides, ready, readyUnknown }: Sums): Text[] {
  const troubles = [
    failed > 0 && msg("{count} failing", { count: failed }),
    warning > 0 && msg("{count} with a warning", { count: warning }),
    unknown > 0 && msg("{count} unconfirmed", { count: unknown }),
  ].filter((part) => part !== false);
  const services = msg("{total, plural, one {# service} other {# services}}", { total });
  const provided =
    readyUnknown > 0
      ? msg("Provides an unknown number of endpoints")
      : msg("Provides {count, plural, one {# ready endpoint} other {# ready endpoints}}", { count: ready });
  return [...(total > 0 ? [commaSeparated([services, ...troubles])] : []), ...(provides > 0 ? [provided] : [])];
}

function unreadLabel({ why }: Unknown, inPart: boolean): Text {
  if (why === "loading") return msg("Still being read");
  if (inPart) return msg("Read only in part");
  return why === "forbidden" ? msg("No access") : msg("Cannot be read");
}

function outageOf({ record, unreadable, read }: Sums): Outage | undefined {
  const isDown = isKnownNotReady(record);
  const condition = isDown ? conditionOf(record, "Ready") : undefined;
  const downAt = isoTime(notReadySince(record));
  if (!unreadable)
    return isDown
      ? { state: "failed", label: msg("Not ready"), reason: condition?.message, notReadySince: downAt }
      : undefined;
  const { why, message, since, part } = unreadable;
  return {
    // A right that is lacking, or a fault of Karmada's own, says nothing about the cluster.
    state: isDown || (isFault(unreadable) && why !== "forbidden" && !part) ? "failed" : "unknown",
    label: isDown ? msg("Not ready, cannot be read") : unreadLabel(unreadable, read > 0),
    reason: why === "loading" ? undefined : message,
    lastReadAt: isoTime(since),
    notReadySince: downAt,
  };
}

function totalOf(sums: Sums): ClusterTotal {
  const { cluster, consumes, provides, uncounted } = sums;
  const known = (amount: number) => (uncounted > 0 ? null : amount);
  return {
    cluster,
    consumes,
    provides,
    expected: sums.expectedUnknown > 0 ? null : sums.expected,
    live: known(sums.live),
    dead: known(sums.dead),
    unverified: known(sums.unverified),
    missing: known(sums.missing),
    ready: sums.readyUnknown > 0 ? null : sums.ready,
    state: WORST_FIRST.find((state) => sums[state] > 0) ?? "waiting",
    tally: tallyOf(sums),
    notes: notesOf(sums),
    outage: outageOf(sums),
  };
}

/** The total of some services in each of their clusters. One unknown term makes a sum unknown. */
export const clusterTotals = (contributions: readonly Contribution[]): ClusterTotal[] =>
  sortBy(addUp(contributions).map(totalOf), ["cluster"]);
