import type { Arrow } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { Counts } from "../flow/types";
import { getOrCreate } from "../util/collections";
import type { Folding } from "./folding";
import { isTrouble, worse } from "./states";
import { strandsOf } from "./strands";
import { addTo, noCounts } from "./totals";

interface Sum {
  arrow: Arrow;
  read?: Counts;
  /** The service that was added last. It may have many strands between two regions, and counts once. */
  last?: Diagnosis;
  lastUnready?: Diagnosis;
}

/** Sums the strands between each two nodes. */
export function arrowsOf(diagnoses: readonly Diagnosis[], nodeOf: Folding["nodeOf"]): Arrow[] {
  const sums = new Map<string, Map<string, Sum>>();
  for (const diagnosis of diagnoses)
    for (const strand of strandsOf(diagnosis)) {
      const [from, to] = [nodeOf(strand.provider), nodeOf(strand.consumer)];
      const sum = getOrCreate(
        getOrCreate(sums, from, () => new Map<string, Sum>()),
        to,
        (): Sum => ({ arrow: { from, to, state: "passed", services: 0, unready: 0, ...noCounts() } }),
      );
      addTo(sum.arrow, strand);
      sum.arrow.state = worse(sum.arrow.state, strand.state);
      if (strand.live !== null) sum.read = addTo(sum.read ?? noCounts(), strand);
      if (sum.last !== diagnosis) sum.arrow.services++;
      sum.last = diagnosis;
      if (strand.expected === 0 && isTrouble(strand.state) && sum.lastUnready !== diagnosis) {
        sum.arrow.unready++;
        sum.lastUnready = diagnosis;
      }
    }
  const inOrder = <T>(map: Map<string, T>) => [...map].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
  return inOrder(sums)
    .flatMap(inOrder)
    .map(({ arrow, read }) => (arrow.live === null && read ? { ...arrow, read } : arrow));
}
