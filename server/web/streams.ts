import type { ServerResponse } from "node:http";
import { msg } from "@/core/language/text";
import type { Admission } from "../auth/gate";
import { HttpError } from "../http/http-error";

const CHECK_MS = 1000;

/** Counts each user's event streams, and ends a stream when its user's session or token stops being valid. */
export class Streams {
  private readonly open = new Map<string, number>();

  constructor(private readonly limit: number) {}

  add(response: ServerResponse, { user, isStillGood }: Admission): void {
    if ((this.open.get(user) ?? 0) >= this.limit)
      throw new HttpError(
        429,
        msg("You have {limit, plural, one {# event stream} other {# event streams}} open, which is the limit.", {
          limit: this.limit,
        }),
        msg("Close some of Fairlead's tabs."),
        { retryAfterSeconds: 5 },
      );
    this.count(user, 1);

    const timer = isStillGood && setInterval(async () => (await isStillGood()) || response.destroy(), CHECK_MS);
    response.once("close", () => {
      clearInterval(timer);
      this.count(user, -1);
    });
  }

  private count(user: string, change: number): void {
    const open = (this.open.get(user) ?? 0) + change;
    if (open > 0) this.open.set(user, open);
    else this.open.delete(user);
  }
}
