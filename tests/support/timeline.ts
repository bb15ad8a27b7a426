import { countsOf, readyMoments } from "@/core/history/counts";
import { momentsOf } from "@/core/history/moments";

/** A service's timeline in memory, made by the functions that the history uses. */
export class Timeline {
  moments = [];

  see(diagnosis, at) {
    const { moments, timeline } = momentsOf(this.state, diagnosis, at);
    const counts = { at, counts: countsOf(diagnosis) };
    this.moments.push(...readyMoments([this.counts ?? counts, counts]), ...moments);
    Object.assign(this, { state: timeline, counts });
  }
}
