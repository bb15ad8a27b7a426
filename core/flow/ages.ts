/** When each gap was first seen. One that is absent from the next pass is forgotten. */
export type FirstSeen = ReadonlyMap<string, number>;

export interface Ageing {
  /** Whether a gap is still within the grace period. `since` dates one that opened before we were watching. */
  isYoung(key: string, since?: number): boolean;
  /** When it was first seen. Minus infinity for one of unknown age. */
  openedAt(key: string, since?: number): number;
  firstSeen: FirstSeen;
  watched: Options["watched"];
  /** When the next gap's grace period ends. */
  dueAt(): number | undefined;
}

interface Options {
  now: number;
  graceMs: number;
  previous?: FirstSeen;
  /** The previous pass could read everything, so a gap that it did not find has only just opened. */
  watched: boolean;
}

export function ageing({ now, graceMs, previous, watched }: Options): Ageing {
  const firstSeen = new Map<string, number>();
  const openedAt = (key: string, since?: number) => {
    const opened = firstSeen.get(key) ?? previous?.get(key) ?? (watched ? now : Math.min(since ?? -Infinity, now));
    firstSeen.set(key, opened);
    return opened;
  };
  return {
    firstSeen,
    watched,
    openedAt,
    isYoung: (key, since) => now - openedAt(key, since) < graceMs,
    dueAt() {
      let due: number | undefined;
      for (const opened of firstSeen.values()) {
        if (opened + graceMs > now) due = Math.min(due ?? Infinity, opened + graceMs);
      }
      return due;
    },
  };
}
