import { createHash } from "node:crypto";
import { z } from "zod";
import { CAPACITY } from "./expiring-cache";

export const SESSION_MS = 12 * 3_600_000;

export const signOutRecord = z.object({
  /** Every session that would end by then counts as signed out. */
  endedUpTo: z.number(),
  /** When each signed-out session would have ended, by the hash of its id. */
  sessions: z.record(z.string(), z.number()),
});

export type SignOutRecord = z.output<typeof signOutRecord>;

interface Ending {
  id: string;
  endsAt: number;
}

const hashOf = (id: string) => createHash("sha256").update(id).digest("base64url");

/** The sessions that were signed out. Where one may have been forgotten, all that could be that one count as such. */
export class SignOuts {
  private readonly sessions = new Map<string, number>();
  private endedUpTo = 0;

  has = ({ id, endsAt }: Ending) => endsAt <= this.endedUpTo || this.sessions.has(hashOf(id));

  add({ id, endsAt }: Ending): void {
    this.merge({ endedUpTo: 0, sessions: { [hashOf(id)]: endsAt } });
  }

  endAllBegunBy(time: number): void {
    this.merge({ endedUpTo: time + SESSION_MS, sessions: {} });
  }

  protected merge({ endedUpTo, sessions }: SignOutRecord): void {
    // A clock that was once set ahead must not refuse the sessions that begin from now on.
    this.endedUpTo = Math.max(this.endedUpTo, Math.min(endedUpTo, Date.now() + SESSION_MS));
    for (const [hash, endsAt] of Object.entries(sessions)) this.sessions.set(hash, endsAt);
    for (const [hash, endsAt] of this.sessions) {
      if (this.sessions.size <= CAPACITY) break;
      this.sessions.delete(hash);
      this.endedUpTo = Math.max(this.endedUpTo, Math.min(endsAt, Date.now() + SESSION_MS));
    }
  }

  /** Drops the sessions that have ended anyway, and returns whether there were any. */
  protected prune(): boolean {
    const before = this.sessions.size;
    for (const [hash, endsAt] of this.sessions) if (endsAt <= Date.now()) this.sessions.delete(hash);
    return this.sessions.size < before;
  }

  protected record = (): SignOutRecord => ({ endedUpTo: this.endedUpTo, sessions: Object.fromEntries(this.sessions) });
}
