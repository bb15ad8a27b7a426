import { randomUUID } from "node:crypto";
import type { Exchange } from "../http/exchange";
import { logIfUnexpected } from "../unexpected";
import { expiringCache } from "./expiring-cache";
import type { IdentityProvider } from "./identity-provider";
import type { SealedCookies } from "./sealed-cookies";
import { SESSION_MS, SignOuts } from "./sign-outs";
import type { Tokens } from "./tokens";

const COOKIE = "session";
/** The browser drops a session's cookie when it ends. This one holds nothing, and stays to tell that there was one. */
const TRACE_COOKIE = "signed_in";
const TRACE_MS = 7 * 24 * 3_600_000;
/** How long a request may still bring the cookie from before a renewal. */
const OVERLAP_MS = 120_000;

export interface Session extends Tokens {
  id: string;
  renewals: number;
  endsAt: number;
}

const hasPassed = (time = Infinity) => time <= Date.now();

/** A session lives in its cookie. The server holds only what the cookie cannot: recent renewals and sign-outs. */
export class Sessions {
  private readonly renewals = expiringCache<Promise<Session | undefined>>(OVERLAP_MS);

  constructor(
    private readonly cookies: SealedCookies,
    private readonly identityProvider?: IdentityProvider,
    private readonly signOuts = new SignOuts(),
  ) {}

  async start(exchange: Exchange, tokens: Tokens): Promise<void> {
    await this.save(exchange, { ...tokens, id: randomUUID(), renewals: 0, endsAt: Date.now() + SESSION_MS });
    await this.cookies.write(exchange, TRACE_COOKIE, true, Date.now() + TRACE_MS);
  }

  /** Whether this browser has had a session of late, and did not sign out of it. */
  wasStarted = (exchange: Exchange) => this.cookies.has(exchange, TRACE_COOKIE);

  /** The request's session. Its tokens are renewed if they are about to expire. */
  async resume(exchange: Exchange): Promise<Session | undefined> {
    const saved = await this.cookies.read<Session>(exchange, COOKIE);
    if (!saved || this.isSignedOut(saved)) return undefined;
    const latest = await this.latest(saved);
    const session = (hasPassed(latest.renewAt) && (await this.renew(latest))) || latest;
    if (!this.isLive(session)) return undefined;
    if (session !== saved) await this.save(exchange, session);
    return session;
  }

  isLive = (session: Session) =>
    !this.isSignedOut(session) && !hasPassed(session.expiresAt) && !hasPassed(session.endsAt);

  async end(exchange: Exchange): Promise<void> {
    const saved = await this.cookies.read<Session>(exchange, COOKIE);
    this.cookies.clear(exchange, COOKIE);
    this.cookies.clear(exchange, TRACE_COOKIE);
    if (!saved || this.isSignedOut(saved)) return;
    this.signOuts.add(saved);
    const { refreshToken } = await this.latest(saved);
    if (refreshToken) await this.identityProvider?.revoke(refreshToken);
  }

  private isSignedOut = (session: Session) => this.signOuts.has(session);

  private save = (exchange: Exchange, session: Session) =>
    this.cookies.write(exchange, COOKIE, session, session.endsAt);

  private keyOf = ({ id, renewals }: Session) => `${id} ${renewals}`;

  private async latest(session: Session): Promise<Session> {
    const renewed = await this.renewals.get(this.keyOf(session))?.catch(() => undefined);
    return renewed ? this.latest(renewed) : session;
  }

  /** Requests share one renewal: an identity provider that rotates refresh tokens treats a second use as theft. */
  private async renew(session: Session): Promise<Session | undefined> {
    const { identityProvider, renewals } = this;
    if (!identityProvider || !session.refreshToken) return undefined;
    const key = this.keyOf(session);
    const renewed = (tokens?: Tokens) => tokens && { ...session, ...tokens, renewals: session.renewals + 1 };
    try {
      const renewal = renewals.get(key) ?? identityProvider.refresh(session.refreshToken).then(renewed);
      if (!renewals.has(key)) renewals.set(key, renewal);
      return await renewal;
    } catch (error) {
      renewals.delete(key);
      // The user can carry on while the identity provider is down, until the current token expires.
      if (hasPassed(session.expiresAt)) throw error;
      logIfUnexpected("renewing a session", error);
      return undefined;
    }
  }
}
