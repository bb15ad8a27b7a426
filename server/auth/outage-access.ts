import { decodeJwt } from "jose";
import type { Unknown } from "@/core/fleet/reader";
import { isExpected } from "../expected-error";
import type { ApiClient } from "../kube/client";
import { pause } from "../timing";
import { expiringCache } from "./expiring-cache";
import type { Verifier } from "./verifier";
import type { Viewer } from "./viewer";

/** An answer of the control plane is used for under a minute, so an active user's latest can be that old. */
const CACHED_MS = 60_000;
/** How long requests wait for a check that hangs. */
const PATIENCE_MS = 1000;

export interface OutageWindow {
  since: number;
  until: number;
}

/** What the control plane last said of a session or a bearer token. It holds no token. */
type Confirmed = Pick<Viewer, "name" | "key" | "confirmedAt">;

/** Only no answer counts, or a 5xx. A 401, a 403 or a certificate that is not trusted is no outage. */
const isOutage = (error: unknown) =>
  isExpected(error) && isExpected(error.cause) && error.cause.details.why === "unreachable";

/** The control plane has accepted the token, so its claims can be believed. */
function hasExpired(token: string): boolean {
  try {
    return (decodeJwt(token).exp ?? Infinity) * 1000 <= Date.now();
  } catch {
    // Only the control plane knows when a token that is no JWT ends.
    return false;
  }
}

/** For `--outage-access`: while the control plane cannot be reached, stands by what it last said of each user. */
export class OutageAccess {
  /** How long an answer can be of use: from its greatest age at the start of an outage to the end of the access. */
  readonly keepMs: number;
  private readonly confirmed: ReturnType<typeof expiringCache<Confirmed>>;
  private readonly checks = new Map<string, { verdict: Promise<Viewer | undefined>; patience: Promise<unknown> }>();
  /** The `since` of the outage in which the latest check got no answer. */
  private unansweredSince?: number;
  private loggedSince?: number;

  constructor(
    private readonly durationMs: number,
    private readonly hub: ApiClient,
    private readonly hubProblem: () => Unknown | undefined,
    private readonly log: (line: string) => void,
  ) {
    this.keepMs = 2 * durationMs + CACHED_MS;
    this.confirmed = expiringCache(this.keepMs);
  }

  /** The time for which users were let in unchecked in this outage. It stays once it is over, for the open pages. */
  granted(): OutageWindow | undefined {
    const window = this.window();
    return window?.since === this.unansweredSince ? window : undefined;
  }

  remembers = (holder: string) => this.confirmed.has(holder);

  /**
   * The verifier's verdict or, in an outage, the viewer that `holder` last was. `holder` names a session, which outlasts
   * a renewal of its token, or a bearer token. Without one, as at a sign-in, only the control plane can say.
   */
  async viewerOf(verifier: Verifier, token: string, holder?: string): Promise<Viewer | undefined> {
    const note = (viewer: Viewer | undefined) => this.note(verifier.keyOf(token), holder, viewer);
    if (this.hubProblem()?.why !== "unreachable") return note(await verifier.viewerOf(token));
    // The control plane is asked every time, so that its word counts from the moment that it is back.
    const { verdict, patience } = this.check(verifier, token);
    const answer = verdict.then((viewer) => {
      if (viewer) this.unansweredSince = undefined;
      return note(viewer);
    });
    const answered = answer.then(
      () => true,
      (error) => !isOutage(error),
    );
    if (await Promise.race([answered, patience.then(() => false)])) return answer;
    return (holder && this.recall(holder, token)) || answer;
  }

  private window(): OutageWindow | undefined {
    const { why, since } = this.hubProblem() ?? {};
    if (why !== "unreachable" || since === undefined) return undefined;
    return { since, until: since + this.durationMs };
  }

  private check(verifier: Verifier, token: string) {
    const key = verifier.keyOf(token);
    let check = this.checks.get(key);
    if (!check) {
      const verdict = verifier.askAgain(token).finally(() => this.checks.delete(key));
      check = { verdict, patience: pause(PATIENCE_MS) };
      this.checks.set(key, check);
    }
    return check;
  }

  private note(key: string, holder: string | undefined, viewer: Viewer | undefined): Viewer | undefined {
    if (viewer && holder) this.confirmed.set(holder, { name: viewer.name, key, confirmedAt: viewer.confirmedAt });
    // A token that is refused ends the access of every session that has it.
    if (!viewer)
      for (const [each, last] of [...this.confirmed])
        if (each === holder || last.key === key) this.confirmed.delete(each);
    return viewer;
  }

  private recall(holder: string, token: string): Viewer | undefined {
    const [window, last] = [this.window(), this.confirmed.get(holder)];
    if (!window || Date.now() >= window.until || !last || hasExpired(token)) return undefined;
    // Whoever has been away for long may have lost their rights meanwhile.
    const answersFrom = window.since - this.durationMs - CACHED_MS;
    if (last.confirmedAt < answersFrom) return undefined;
    this.unansweredSince = window.since;
    if (this.loggedSince !== window.since)
      this.log(`Signed-in users keep read-only access until ${new Date(window.until).toISOString()}, unchecked.`);
    this.loggedSince = window.since;
    return { ...last, hub: this.hub.withToken(token), remembered: { answersFrom } };
  }
}
