import { randomUUID } from "node:crypto";
import type { Exchange } from "../http/exchange";
import { ExpiringMap } from "./expiring-map";
import type { IdentityProvider } from "./identity-provider";
import type { SealedCookies } from "./sealed-cookies";

const COOKIE = "session";
const SESSION_MS = 12 * 3_600_000;
/** How long a request may still bring the cookie from before a renewal. */
const OVERLAP_MS = 120_000;

/** A pasted token stands alone. One from the identity provider comes with the rest. */
export interface Tokens {
  token: string;
  expiresAt?: number;
  refreshToken?: string;
  renewAt?: number;
}

export interface Session extends Tokens {
  id: string;
  renewals: number;
  endsAt: number;
}

const hasPassed = (time = Infinity) => time <= Date.now();

/** A session lives in its cookie. Memory holds only what the cookie cannot: recent renewals and sign-outs. */
export class Sessions {
  private readonly renewals = new ExpiringMap<Promise<Session | undefined>>(OVERLAP_MS);
  private readonly ended = new ExpiringMap<true>(SESSION_MS);

  constructor(
    private readonly cookies: SealedCookies,
    private readonly identityProvider?: IdentityProvider,
  ) {}

  start(exchange: Exchange, tokens: Tokens): Promise<void> {
    return this.save(exchange, { ...tokens, id: randomUUID(), renewals: 0, endsAt: Date.now() + SESSION_MS });
  }

  /** The request's session, renewed if that is due. */
  async resume(exchange: Exchange): Promise<Session | undefined> {
    const saved = await this.cookies.read<Session>(exchange, COOKIE);
    if (!saved || this.ended.get(saved.id)) return undefined;
    const latest = await this.latest(saved);
    const session = (hasPassed(latest.renewAt) && (await this.renew(latest))) || latest;
    if (!this.isLive(session)) return undefined;
    if (session !== saved) await this.save(exchange, session);
    return session;
  }

  isLive = ({ id, expiresAt, endsAt }: Session) => !this.ended.get(id) && !hasPassed(expiresAt) && !hasPassed(endsAt);

  async end(exchange: Exchange): Promise<void> {
    const saved = await this.cookies.read<Session>(exchange, COOKIE);
    this.cookies.clear(exchange, COOKIE);
    if (!saved || this.ended.get(saved.id)) return;
    this.ended.set(saved.id, true);
    const { refreshToken } = await this.latest(saved);
    if (refreshToken) await this.identityProvider?.revoke(refreshToken);
  }

  private save = (exchange: Exchange, session: Session) =>
    this.cookies.write(exchange, COOKIE, session, session.endsAt);

  private keyOf = ({ id, renewals }: Session) => `${id} ${renewals}`;

  private async latest(session: Session): Promise<Session> {
    const renewed = await this.renewals.get(this.keyOf(session))?.catch(() => undefined);
    return renewed ? this.latest(renewed) : session;
  }

  /** Requests share one renewal: an identity provider that rotates refresh tokens takes a second use for theft. */
  private async renew(session: Session): Promise<Session | undefined> {
    const { identityProvider, renewals } = this;
    if (!identityProvider || !session.refreshToken) return undefined;
    const key = this.keyOf(session);
    const renewed = (tokens?: Tokens) => tokens && { ...session, ...tokens, renewals: session.renewals + 1 };
    try {
      return await (renewals.get(key) ??
        renewals.set(key, identityProvider.refresh(session.refreshToken).then(renewed)));
    } catch (error) {
      renewals.delete(key);
      // An identity provider that is down costs nothing until the token in hand runs out.
      if (hasPassed(session.expiresAt)) throw error;
      return undefined;
    }
  }
}
