import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { msg } from "@/core/language/text";
import { HttpError } from "../http/http-error";

export const FAILURES_PER_MINUTE = 20;

/** A proxy appends the address that it saw, and whatever stands before that is the client's own claim. */
function clientOf({ headers, socket }: IncomingMessage, trustProxy: boolean): string {
  const last = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  // Some load balancers add the client's port.
  const forwarded = last.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  const address = ipaddr.process(trustProxy && ipaddr.isValid(forwarded) ? forwarded : (socket.remoteAddress ?? "::"));
  // One IPv6 client has a whole /64 to choose from.
  return address.toByteArray().slice(0, 8).join(".");
}

/** Limits the failed sign-ins from each address. */
export class Attempts {
  private readonly limiter = new RateLimiterMemory({ points: FAILURES_PER_MINUTE, duration: 60 });

  constructor(private readonly trustProxy: boolean) {}

  /** It counts from the start, so that a burst cannot outrun the limit, and is forgiven unless it is the client's fault. */
  async make<T>(request: IncomingMessage, attempt: () => Promise<T>): Promise<T> {
    const client = clientOf(request, this.trustProxy);
    await this.limiter.consume(client).catch(async ({ msBeforeNext }: RateLimiterRes) => {
      await this.limiter.reward(client);
      const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      throw new HttpError(429, msg`Too many sign-ins from your address have failed.`, msg`Try again in ${seconds} s.`, {
        "Retry-After": seconds,
      });
    });
    let failed = false;
    try {
      return await attempt();
    } catch (error) {
      failed = error instanceof HttpError && error.status < 500;
      throw error;
    } finally {
      if (!failed) await this.limiter.reward(client);
    }
  }
}
