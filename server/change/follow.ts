import type { BatchResult } from "@/core/change/batch";
import type { leftoversIn } from "@/core/drain/leftovers";
import type { Progress } from "@/core/drain/progress";
import type { Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { pause } from "../timing";

const POLL_MS = 200;
export const DEFAULT_PATIENCE_MS = 45_000;
/** Where nothing is expected to move, this allows for a Lease that is only left over, and for a watch that reconnects. */
const BRIEF_MS = 8000;

export interface Sighting extends Progress {
  /** Why nothing is expected to move. */
  stall?: Text;
  leftovers?: ReturnType<typeof leftoversIn>;
}

/** Waits for many services to take effect. Karmada works through them one by one, so each that does renews the wait. */
export class Follower {
  private movedAt = 0;

  constructor(private readonly patienceMs = DEFAULT_PATIENCE_MS) {}

  async follow(look: () => Promise<Sighting>): Promise<Pick<BatchResult, "outcome" | "detail">> {
    const began = Date.now();
    for (;;) {
      const { outcome, detail, blind, stall } = await look();
      if (outcome !== "pending") {
        this.movedAt = Date.now();
        return { outcome, detail };
      }
      const patienceMs = blind || stall ? Math.min(BRIEF_MS, this.patienceMs) : this.patienceMs;
      if (Date.now() - Math.max(began, this.movedAt) >= patienceMs)
        return { outcome, detail: sentences(detail, stall) };
      await pause(POLL_MS);
    }
  }
}
