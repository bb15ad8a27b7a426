import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { msg } from "@/core/language/text";
import { HttpError } from "../http/http-error";

export const FAILURES_PER_MINUTE = 20;

/** Only the last entry of X-Forwarded-For counts. The proxy appended it, and the client can forge the ones before it. */
function clientOf({ headers, socket }: IncomingMessage, trustProxy: boolean): string {
  const last = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  // Some load balancers add the client's port.
  const forwarded = last.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  const address = ipaddr.process(trustProxy && ipaddr.isValid(forwarded) ? forwarded : (socket.remoteAddress ?? "::"));
  // An IPv6 client can use any address of its /64, so the limit is for the whole /64.
  return address.toByteArray().slice(0, 8).join(".");
}

/** Limits the failed sign-ins from each address. */
export class Attempts {
  private readonly limiter = new RateLimiterMemory({ points: FAILURES_PER_MINUTE, duration: 60 });

  constructor(private readonly trustProxy: boolean) {}

  /** An attempt counts as soon as it begins, so that parallel ones cannot pass the limit. It stays counted only if it fails by the client's fault. */
  async make<T>(request: IncomingMessage, attempt: () => Promise<T>): Promise<T> {
    const client = clientOf(request, this.trustProxy);
    await this.limiter.consume(client).catch(async ({ msBeforeNext }: RateLimiterRes) => {
      await this.limiter.reward(client);
      const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      throw new HttpError(
        429,
        msg("Too many sign-ins from your address have failed."),
        msg("Try again in {seconds} s.", { seconds }),
        {
          retryAfterSeconds: seconds,
        },
      );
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
