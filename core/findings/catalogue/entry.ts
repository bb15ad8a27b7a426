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
  /** A fix for this very case, where the arguments allow one. */
  advice?(args: Args): Text | undefined;
  family?: Family;
  explains?: Consequence[];
  /** The service's page offers Sync beside it. */
  syncCanCure?: true;
  /**
   * How the form's preflight treats it. By default an error blocks the change.
   * - `ignored`: the change mends it by itself, or a check of the preflight says it better.
   * - `warns`: it passes by itself or lies outside Karmada, so it is no reason to refuse.
   * - `left-to-balancer`: whatever serves a load balancer may yet see to it.
   */
  preflight?: "ignored" | "warns" | "left-to-balancer";
  /** What it does to calls although every endpoint has arrived. By default that follows from its hop and severity. */
  harm?: "calls-may-fail" | "port-fails" | "wrong-pod" | "not-yet";
}

export const entry = <Args = Record<string, never>>(definition: Entry<Args>) => definition;
