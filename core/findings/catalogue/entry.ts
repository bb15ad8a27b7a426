import type { Text } from "../../language/text";

export type Severity = "error" | "warning" | "info";

export const HOPS = ["declared", "backends", "collected", "dispatched", "delivered", "usable", "network"] as const;
export type Hop = (typeof HOPS)[number];

export interface Entry<Args> {
  title: Text;
  hop: Hop;
  /** The usual severity. A rule lowers it where nothing is lost. */
  severity: Severity;
  /** A state that every healthy service passes through, so it counts only after the grace. */
  transient?: true;
  summary(args: Args): Text;
  why: Text;
  fix: Text;
  /** A fix for this very case, where the arguments allow one. */
  advice?(args: Args): Text | undefined;
  /** Other words, for a hub that is not Karmada. */
  withoutKarmada?: { summary(args: Args): Text; why: Text; fix: Text };
}

export const entry = <Args = Record<string, never>>(definition: Entry<Args>) => definition;
