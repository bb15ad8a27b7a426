import type { ChangeView } from "@/core/api/types";
import type { Purpose } from "@/core/history/edits";
import type { Episode, Spell, Unfinished } from "@/core/history/episode";
import type { KeptTimeline, TimelineMoment } from "@/core/history/moments";
import type { Period } from "@/core/history/period";
import type { LastTurn, Turn } from "@/core/history/turns";
import type { Version } from "@/core/history/versions";

// What passes between the recorder and the history's process. Words have been through `keepText`.

/** What a later run compares the fleet with, to find what changed while none ran. */
export interface Known {
  timeline: KeptTimeline;
  object: Version;
  turn: LastTurn;
}

interface ChangeRecord extends Purpose, Omit<ChangeView, "id" | "text" | "diff"> {
  type: "change";
  services: string[];
  revision?: string;
  note?: string;
  /** The JSON of what people wrote in the object. */
  before?: string;
  after?: string;
}

export type HistoryRecord =
  | ({ type: "sight" } & Period)
  | { type: "known"; sort: keyof Known; key: string; json?: string }
  | { type: "service"; service: string; at: number; exportNamespace?: string; clusters: string[] }
  | { type: "sample"; service: string; at: number; counts: string }
  | ({ type: "moment"; service: string; text: string; event?: string } & Omit<TimelineMoment, "text">)
  | ({ type: "episode"; words?: Record<"title" | "cause" | "effect", string> } & Omit<Episode, "words">)
  | ({ type: "spell" } & Spell)
  | ({ type: "turn"; text: string } & Omit<Turn, "text">)
  | ChangeRecord
  | ({ type: "own-write"; revision: string; at: number } & Purpose);

/** What earlier runs left for a new one. */
export interface Past {
  run: number;
  /** When the last of them last saw the fleet. */
  lastSeenAt?: number;
  unfinished: Unfinished[];
  known: { [Sort in keyof Known]: Map<string, Known[Sort]> };
}

/** Names one write to one object, so that whoever made it can be joined to the change that was seen. */
export const revisionOf = ({ uid, resourceVersion }: { uid?: string; resourceVersion?: string }, deleted: boolean) =>
  `${uid} ${deleted ? "deleted" : resourceVersion}`;
