import { CATALOGUE } from "../findings/catalogue";
import type { Consequence } from "../findings/catalogue/consequences";
import { HOPS } from "../findings/catalogue/scope";
import { type Draft, shareConsumer } from "../findings/finding";

/** Whether the effect follows from the cause, by what the cause's catalogue entry says. */
export function explains(cause: Draft, effect: Draft): boolean {
  if (effect.symptom && cause.severity === "error" && HOPS.indexOf(cause.hop) < HOPS.indexOf(effect.hop))
    return shareConsumer(cause, effect);
  const { family } = CATALOGUE[effect.code];
  const accountsForIt = ({ effects, when }: Consequence) =>
    effects.some((name) => name === effect.code || name === family) && (when?.(cause, effect) ?? true);
  return cause !== effect && CATALOGUE[cause.code].explains?.some(accountsForIt) === true;
}

export const isRootCause = (effect: Draft, all: readonly Draft[]) => !all.some((cause) => explains(cause, effect));

/** Drops a draft that counts only as a cause and explains nothing. Makes a cause as severe and as early as its effects. */
export function weighCauses(drafts: Draft[]): Draft[] {
  return drafts.flatMap((cause) => {
    if (!cause.onlyAsCause && !CATALOGUE[cause.code].asSevereAsEffects) return cause;
    const harms = drafts.filter((effect) => effect.severity !== "info" && explains(cause, effect));
    if (cause.onlyAsCause && harms.length === 0) return [];
    const severity = harms.some((harm) => harm.severity === "error") ? "error" : cause.severity;
    // A provider's Service that selects no Pod stops the flow at the backends, before anything is delivered.
    const hop = HOPS.find((each) => each === cause.hop || harms.some((harm) => harm.hop === each)) ?? cause.hop;
    return { ...cause, severity, hop };
  });
}
