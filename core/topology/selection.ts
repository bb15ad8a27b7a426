import { sortBy } from "es-toolkit";
import type { SelectionView, ServiceRow, State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, type Finding, isCause } from "../findings/finding";
import { serviceKey } from "../fleet/service-id";
import { consumerSummary } from "../report/consumers";
import { STATE_OF_HEALTH } from "../report/health";
import { providerSummary } from "../report/providers";
import { groupBy } from "../util/collections";
import { filtered } from "./filters";
import { foldingOf } from "./folding";
import type { Member } from "./members";
import { worse, worstFirst } from "./states";
import { concerns, type Strand, strandsOf } from "./strands";
import type { Choice } from "./topology";
import { addTo, noCounts, tallyOf } from "./totals";
import { realProviders } from "./usage";

export interface Selected extends Choice {
  node?: string;
  from?: string;
  to?: string;
  limit?: number;
}

type Within = (cluster: string) => boolean;

const reasonFor = ({ findings }: Diagnosis, state: State, isFelt: (finding: Finding) => boolean) =>
  state === "passed" ? undefined : findings.find((finding) => isCause(finding) && isFelt(finding))?.summary;

const worstOf = (strands: Strand[]) => worstFirst(strands)[0];

function carried(diagnosis: Diagnosis, from: Within, to: Within): ServiceRow[] {
  const strands = strandsOf(diagnosis).filter(({ provider, consumer }) => from(provider) && to(consumer));
  return [...groupBy(strands, ({ consumer }) => consumer)].map(([consumer, group]) => {
    const worst = worstOf(group) ?? group[0];
    return {
      ...diagnosis.flow.id,
      consumer,
      state: worst.state,
      tally: tallyOf(group.reduce(addTo, noCounts())),
      reason: reasonFor(diagnosis, worst.state, (finding) => concerns(finding, worst)),
    };
  });
}

const called = (diagnosis: Diagnosis, within: Within): ServiceRow[] =>
  diagnosis.flow.consumers
    .filter(({ cluster }) => within(cluster))
    .map((consumer) => {
      const { cluster, tally, health, ...summary } = consumerSummary(diagnosis, consumer);
      // A warning about the whole service marks no consumer on its page, and here it must not pass.
      const state = summary.state === "passed" ? STATE_OF_HEALTH[health] : summary.state;
      const reason = reasonFor(diagnosis, state, (finding) => affects(finding, cluster));
      return { ...diagnosis.flow.id, consumer: cluster, state, tally, reason };
    });

/** Each row leads to the consumer that gets the least of what the provider has. */
const provided = (diagnosis: Diagnosis, within: Within): ServiceRow[] =>
  realProviders(diagnosis)
    .filter(({ cluster }) => within(cluster))
    .map((provider) => {
      const { cluster, tally, ...summary } = providerSummary(diagnosis, provider);
      const worst = worstOf(strandsOf(diagnosis).filter((strand) => strand.provider === cluster));
      const state = worse(summary.state, worst?.state ?? STATE_OF_HEALTH[diagnosis.health]);
      const reason = reasonFor(diagnosis, state, (finding) => !worst || concerns(finding, worst));
      return { ...diagnosis.flow.id, provider: cluster, consumer: worst?.consumer, state, tally, reason };
    });

/** The services of one node, or of one arrow. */
export function selectionOf(all: readonly Diagnosis[], members: Member[], selected: Selected): SelectionView {
  const { node, from, to, fold, limit } = selected;
  const { nodeOf } = foldingOf(members, fold);
  const within = (id: string | undefined) => (cluster: string) => cluster === id || nodeOf(cluster) === id;
  const diagnoses = filtered(all, selected);
  const list = (rowsOf: (diagnosis: Diagnosis) => ServiceRow[]) => {
    const rows = worstFirst(sortBy(diagnoses.flatMap(rowsOf), [serviceKey]));
    return { rows: rows.slice(0, limit), total: rows.length };
  };
  if (!node) return { carries: list((diagnosis) => carried(diagnosis, within(from), within(to))) };
  return {
    calls: list((diagnosis) => called(diagnosis, within(node))),
    provides: list((diagnosis) => provided(diagnosis, within(node))),
  };
}
