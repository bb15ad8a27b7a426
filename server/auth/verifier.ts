import { createHmac, randomBytes } from "node:crypto";
import { msg } from "@/core/language/text";
import { ExpectedError, isExpected, messageOf } from "../expected-error";
import { HttpError } from "../http/http-error";
import type { ApiClient } from "../kube/client";
import { expiringCache } from "./expiring-cache";
import { nameOf } from "./token-review";
import type { Viewer } from "./viewer";

const VERDICT_MS = 30_000;
const HEADER_SAFE = /^[\x21-\x7e]+$/;

/** Asks the control plane which user a token belongs to, and remembers valid tokens for a short while. */
export class Verifier {
  private readonly verdicts = expiringCache<Promise<Viewer | undefined>>(VERDICT_MS);
  private readonly loggedCauses = expiringCache<true>(VERDICT_MS);
  /** An unsalted hash of a short token could be reversed by brute force. */
  private readonly salt = randomBytes(32);
  private refusesWrongTokens = false;

  constructor(
    private readonly hub: ApiClient,
    private readonly log: (line: string) => void,
  ) {}

  /** Whether a token is known to be valid, or is being checked now. */
  knows = (token: string) => this.verdicts.get(this.keyOf(token)) !== undefined;

  /** Undefined for an invalid token. Throws when the control plane cannot tell. */
  viewerOf(token: string): Promise<Viewer | undefined> {
    const key = this.keyOf(token);
    const known = this.verdicts.get(key);
    if (known) return known;
    const verdict = this.ask(token, key);
    this.verdicts.set(key, verdict);
    // Invalid tokens are not kept, because they could evict the valid ones.
    const forget = () => this.verdicts.delete(key);
    verdict.then((viewer) => viewer ?? forget(), forget);
    return verdict;
  }

  /** The same, whatever is remembered. */
  askAgain(token: string): Promise<Viewer | undefined> {
    this.verdicts.delete(this.keyOf(token));
    return this.viewerOf(token);
  }

  keyOf = (token: string) => createHmac("sha256", this.salt).update(token).digest("base64url");

  private async ask(token: string, key: string): Promise<Viewer | undefined> {
    if (!HEADER_SAFE.test(token)) return undefined;
    try {
      const name = await nameOf(this.hub, token);
      if (name === undefined) return undefined;
      await this.checkThatWrongTokensFail();
      return { name, key, hub: this.hub.withToken(token), confirmedAt: Date.now() };
    } catch (error) {
      if (!isExpected(error)) throw error;
      const cause = messageOf(error).replaceAll(token, "[token]");
      if (!this.loggedCauses.get(cause)) {
        this.loggedCauses.set(cause, true);
        this.log(`A token could not be checked: ${cause}`);
      }
      throw new HttpError(
        503,
        msg("Karmada's control plane cannot confirm who you are."),
        msg(
          "Its apiserver may be down. Fairlead's log has the cause, and `fairlead diagnose` works with your own kubeconfig.",
        ),
        { cause: error },
      );
    }
  }

  /** A proxy that adds credentials of its own, as `kubectl proxy` does, would sign in any token as the proxy's user. */
  private async checkThatWrongTokensFail(): Promise<void> {
    this.refusesWrongTokens ||= (await nameOf(this.hub, randomBytes(24).toString("hex"))) === undefined;
    if (!this.refusesWrongTokens)
      throw new ExpectedError(
        `${this.hub.target.server} accepts a made-up token. Connect to the apiserver without that proxy.`,
      );
  }
}
