import type { ENDINGS } from "../api/history";
import type { ProblemView } from "../api/types";
import type { Health } from "../findings/standing";
import type { Text } from "../language/text";

/** An `absorbed` episode turned out to be a symptom of an outage, and is no entry of its own. */
export type Ending = (typeof ENDINGS)[number] | "absorbed";

/** One problem from its beginning to its end. */
export interface Episode extends Pick<ProblemView, "key" | "code" | "severity" | "cluster" | "part"> {
  id: string;
  /** It is a member or a part of Karmada that is down, and not only the findings of services. */
  isOutage: boolean;
  beganAt: number;
  /** Its beginning was not watched, so it may be older. */
  atLeast: boolean;
  /** The most services that it touched at once. */
  peak: number;
  endedAt?: number;
  ending?: Ending;
  /** Absent in one that was read back, whose words are stored already. */
  words?: { title: Text; cause: Text; effect: Text };
}

/** A stretch in which an episode touched one service. */
export interface Spell {
  episode: string;
  service: string;
  beganAt: number;
  endedAt?: number;
  /** The worst that it had meanwhile. */
  health: Health;
  isError: boolean;
  consumers: string[];
}

export interface Unfinished {
  episode: Episode;
  spells: Spell[];
}
