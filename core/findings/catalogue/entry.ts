import type { Text } from "../../language/text";
import type { Consequence, Family } from "./consequences";
import type { Hop, Severity } from "./scope";

/** What a finding says. */
export interface Wording<Args> {
  summary(args: Args): Text;
  why: Text;
  fix: Text;
}

export interface Entry<Args> extends Wording<Args> {
  title: Text;
  hop: Hop;
  /** The usual severity. A rule lowers it where nothing is lost. */
  severity: Severity;
  /** Every healthy service passes through this state, so it counts only after the grace period. */
  transient?: true;
  /** It says only that Fairlead could not check something. So it makes the health unknown, and never degraded. */
  inconclusive?: true;
  /** Its `since` is a time at which the fault surely stood, and not only the earliest at which it could have begun. */
  datesItself?: true;
  /**
   * A traffic test met it, and no object shows it. So it may be older than its date, and as it also ends by age or with
   * its endpoints, only a test that passes shows a cure.
   */
  foundByTest?: true;
  /** A fix for this very case, where the arguments allow one. */
  advice?(args: Args): Text | undefined;
  /** A group of findings that other entries can name together in `explains`. */
  family?: Family;
  /** The findings that follow from this one, and so are no root cause beside it. */
  explains?: Consequence[];
  /** It is at least as severe as the worst of the findings that it explains, and lies at the earliest of their hops. */
  asSevereAsEffects?: true;
  /** Sync is among its fixes, where the engine would have something to write. */
  syncCanCure?: true;
  /**
   * How the form's preflight treats it. By default an error blocks the change.
   * - `ignored`: the change itself mends it, or one of the preflight's own checks reports it.
   * - `warns`: it is temporary or is not caused by the change, so it is only a warning.
   * - `left-to-balancer`: it does not block a LoadBalancer service, as the gateway or another provider may mend it.
   */
  preflight?: "ignored" | "warns" | "left-to-balancer";
  /**
   * What it does to calls although every endpoint has arrived. By default that follows from its hop and severity.
   * `not-yet` means that calls work now, and will fail once the endpoints change.
   */
  harm?: "calls-may-fail" | "port-fails" | "wrong-pod" | "not-yet";
}

export const entry = <Args = Record<string, never>>(definition: Entry<Args>) => definition;
