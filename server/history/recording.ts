import { mapValues } from "es-toolkit";
import type { Episode } from "@/core/history/episode";
import { Episodes } from "@/core/history/episodes";
import type { Look } from "@/core/history/look";
import type { Period } from "@/core/history/period";
import { type LastTurn, Turns } from "@/core/history/turns";
import { EditTracker } from "./edit-tracker";
import type { HubObjects } from "./hub-objects";
import type { HistoryRecord, Past } from "./records";
import { ServiceTracker } from "./service-tracker";
import { inEveryLanguage } from "./words";

/** What one run records. It goes on from where the runs before it stopped. */
export class Recording {
  /** Yet to be written. */
  pending: HistoryRecord[] = [];
  readonly services: ServiceTracker;
  readonly edits: EditTracker;
  private readonly episodes: Episodes;
  private readonly lastTurns: Map<string, LastTurn>;
  private readonly turns: Turns;
  private sight?: Period;

  constructor(past: Past, objects: Pick<HubObjects, "current">, now: number) {
    this.services = new ServiceTracker(past, this.record);
    this.edits = new EditTracker(objects, past, now, this.record);
    this.episodes = new Episodes(past.unfinished, past.lastSeenAt ?? now);
    this.lastTurns = past.known.turn;
    this.turns = new Turns(this.lastTurns);
  }

  record = (record: HistoryRecord) => void this.pending.push(record);

  observe(look: Look): void {
    this.followSight(look);
    this.services.observe(look);
    this.edits.observe(look);
    const { opened, changed, closed, spells } = this.episodes.observe(look);
    for (const episode of [...opened, ...changed, ...closed]) this.recordEpisode(episode);
    for (const spell of spells) this.record({ type: "spell", ...spell });
    const { turns, noted } = this.turns.observe(look);
    for (const turn of turns) this.record({ type: "turn", ...turn, text: inEveryLanguage(turn.text) });
    for (const key of noted)
      this.record({ type: "known", sort: "turn", key, json: JSON.stringify(this.lastTurns.get(key)) });
  }

  private recordEpisode({ words, ...episode }: Episode): void {
    this.record({ type: "episode", ...episode, words: words && mapValues(words, inEveryLanguage) });
  }

  /** The fleet is seen from when all of it has been read, until the control plane last answered. */
  private followSight({ hubProblem, loading, now }: Look): void {
    if (!hubProblem && !loading) this.sight ??= { from: now, to: now };
    const { sight } = this;
    if (!sight) return;
    sight.to = hubProblem ? Math.max(sight.from, Math.min(sight.to, hubProblem.since ?? now)) : now;
    this.record({ type: "sight", ...sight });
    if (hubProblem) this.sight = undefined;
  }
}
