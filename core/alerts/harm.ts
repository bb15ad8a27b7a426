import type { Diagnosis } from "../diagnosis/diagnose";
import { WHOLE } from "../diagnosis/outlets";
import type { Consumer } from "../flow/types";
import { memo } from "../util/memo";

/** What callers suffer, the worst first. */
const HARMS = ["broken", "no-live", "dead", "lacking"] as const;

export type Harm = (typeof HARMS)[number];

export const worstHarm = (harms: (Harm | undefined)[]) => HARMS.find((harm) => harms.includes(harm));

function harmIn({ standings }: Diagnosis, { cluster, live, dead, unverified, missing }: Consumer): Harm | undefined {
  const standing = standings.get(cluster);
  if (standing?.health === "broken") return "broken";
  // Endpoints of a provider that has no route can never be verified, which alone is no reason to wake anyone.
  if (live === 0 && standing?.health !== "unknown" && (!unverified || standing?.harmed)) return "no-live";
  if (dead) return "dead";
  return missing ? "lacking" : undefined;
}

/** The harm in each outlet of a service that has any. Like the counts, it has no grace period. */
export const harmsOf = memo((diagnosis: Diagnosis): ReadonlyMap<string, Harm> => {
  const harms = new Map<string, Harm>();
  for (const consumer of diagnosis.flow.consumers) {
    const harm = harmIn(diagnosis, consumer);
    if (harm) harms.set(consumer.cluster, harm);
  }
  if (diagnosis.health === "broken" && worstHarm([...harms.values()]) !== "broken") harms.set(WHOLE, "broken");
  return harms;
});
