import { CATALOGUE } from "../findings/catalogue";
import type { Consequence } from "../findings/catalogue/consequences";
import type { Draft } from "../findings/finding";

/** Whether the effect follows from the cause, by what the cause's catalogue entry says. */
export function explains(cause: Draft, effect: Draft): boolean {
  const { family } = CATALOGUE[effect.code];
  const accountsForIt = ({ effects, when }: Consequence) =>
    effects.some((name) => name === effect.code || name === family) && (when?.(cause, effect) ?? true);
  return cause !== effect && CATALOGUE[cause.code].explains?.some(accountsForIt) === true;
}

export const isRootCause = (effect: Draft, all: readonly Draft[]) => !all.some((cause) => explains(cause, effect));

/** Drops each draft that only a harm of its making would justify, and makes a cause as severe as its effects. */
export function weighCauses(drafts: Draft[]): Draft[] {
  return drafts.flatMap((cause) => {
    if (!cause.onlyAsCause && !CATALOGUE[cause.code].asSevereAsEffects) return cause;
    const harms = drafts.filter((effect) => effect.severity !== "info" && explains(cause, effect));
    if (cause.onlyAsCause && harms.length === 0) return [];
    return harms.some(({ severity }) => severity === "error") ? { ...cause, severity: "error" } : cause;
  });
}
