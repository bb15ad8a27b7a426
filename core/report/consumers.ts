import type { ConsumerSummary, ConsumerView, State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, failsDespiteCounts, lowersHealth } from "../findings/finding";
import { dnsName } from "../flow/declaration";
import type { Consumer } from "../flow/types";
import { carriedSlices, worksIn } from "../flow/works";
import { ANNOTATION } from "../objects/keys";
import { sortedUnique, sumKnown } from "../util/collections";
import { isoTime } from "../util/time";
import { blamedOn } from "./blame";
import { arrivedIn, deliverers, inboundEdge } from "./edges";
import { provenState } from "./health";
import { hopsOf } from "./hops";
import { networkOf } from "./network";
import { consumerTally } from "./tally";
import { withConsumerTest } from "./traffic";
import { unreadView } from "./unread";

function consumerState({ findings, standings }: Diagnosis, consumer: Consumer): State {
  const { cluster, dead, missing, unverified, supply, links } = consumer;
  const standing = standings.get(cluster);
  if (standing?.health === "broken" || standing?.held) return "failed";
  const felt = findings.filter((finding) => affects(finding, cluster));
  const errors = felt.filter(({ severity }) => severity === "error");
  const loses = Boolean(dead || missing) || supply === "terminating";
  if (errors.some((error) => loses || failsDespiteCounts(error, cluster))) return "failed";
  // A warning about the service as a whole, such as an ignored field, marks no consumer.
  if (errors.length > 0 || felt.some((finding) => lowersHealth(finding) && (finding.cluster || finding.consumers)))
    return "warning";
  if (standing?.starting) return "waiting";
  if (supply !== "live" || unverified || links.some(({ provider }) => !provider.verified)) return "unknown";
  return felt.some(({ converging }) => converging) ? "waiting" : "passed";
}

export function consumerSummary(diagnosis: Diagnosis, consumer: Consumer): ConsumerSummary {
  const { cluster, expected, usable, live, dead, unverified, missing } = consumer;
  const standing = diagnosis.standings.get(cluster);
  return {
    cluster,
    expected,
    usable,
    live,
    dead,
    unverified,
    missing,
    health: standing?.health ?? "unknown",
    asOf: isoTime(standing?.held?.asOf),
    state: provenState(diagnosis, consumerState(diagnosis, consumer)),
    tally: consumerTally(consumer),
  };
}

export function consumerView(diagnosis: Diagnosis, consumer: Consumer): ConsumerView {
  const { flow, findings } = diagnosis;
  const { cluster, links, slices, dead } = consumer;
  const summary = consumerSummary(diagnosis, consumer);
  const hops = hopsOf(flow, consumer, findings).map((hop) => ({ ...hop, state: provenState(diagnosis, hop.state) }));
  const edge = inboundEdge(consumer, summary.state === "failed" || summary.state === "warning");
  return {
    ...summary,
    hops,
    atFault: blamedOn(flow, findings, "consumer", cluster).length > 0,
    edge: withConsumerTest({ ...edge, state: provenState(diagnosis, edge.state) }, flow, cluster),
    unread: unreadView(consumer.unreadable),
    dnsName: dnsName(flow),
    stale: dead ?? 0,
    arrived: slices ? arrivedIn(links) : null,
    remote: sumKnown(links.map(({ provider }) => provider.ready)),
    deliveredBy: deliverers(links),
    lastSyncedAt: sortedUnique(
      (slices ?? carriedSlices(worksIn(flow.works, cluster))).flatMap(
        ({ slice }) => slice.metadata.annotations[ANNOTATION.syncedAt] ?? [],
      ),
    ).at(-1),
    network: {
      ...networkOf(flow, consumer, findings),
      onlySuspect: hops.every(
        ({ hop, state, warned }) => !warned && state === (hop === "network" ? "unknown" : "passed"),
      ),
    },
  };
}
