import { msg } from "@/core/language/text";
import type { Exchange } from "../http/exchange";
import { HttpError } from "../http/http-error";
import type { ApiClient } from "../kube/client";
import { demandTls } from "../kube/credentials";
import { logIfUnexpected } from "../unexpected";
import { Attempts } from "./attempts";
import { IdentityProvider, type IdentityProviderOptions } from "./identity-provider";
import type { OutageAccess } from "./outage-access";
import { SealedCookies } from "./sealed-cookies";
import { Sessions } from "./sessions";
import type { SignOuts } from "./sign-outs";
import { Verifier } from "./verifier";
import type { Viewer } from "./viewer";

export interface TeamOptions {
  acceptsTokens: boolean;
  oidc?: IdentityProviderOptions;
  publicUrl?: URL;
  sessionSecret: string;
  trustProxy: boolean;
}

/** What lets sign-in outlast a restart of the console, and an outage of the control plane. */
interface Lasting {
  signOuts?: SignOuts;
  outageAccess?: OutageAccess;
}

export interface SignedIn {
  viewer: Viewer;
  isStillGood(): Promise<boolean>;
}

/** Holds the parts of sign-in, and finds the user of a request by its bearer token or its session cookie. */
export class Team {
  readonly verifier: Verifier;
  readonly attempts: Attempts;
  readonly cookies: SealedCookies;
  readonly identityProvider?: IdentityProvider;
  readonly sessions: Sessions;

  constructor(
    readonly options: TeamOptions,
    hub: ApiClient,
    log: (line: string) => void,
    private readonly lasting: Lasting = {},
  ) {
    demandTls(hub.target);
    this.verifier = new Verifier(hub, log);
    this.attempts = new Attempts(options.trustProxy);
    this.cookies = new SealedCookies(options.sessionSecret, options.publicUrl?.protocol === "https:");
    this.identityProvider = options.oidc && new IdentityProvider(options.oidc, log);
    this.sessions = new Sessions(this.cookies, this.identityProvider, lasting.signOuts);
    // Discovery logs its own failure, so a wrong issuer or CA is reported before the first user signs in.
    this.identityProvider?.discover().catch(() => undefined);
  }

  async byToken(exchange: Exchange, token: string): Promise<SignedIn> {
    const holder = this.verifier.keyOf(token);
    const viewer = await this.check(exchange, token, holder);
    return { viewer, isStillGood: () => this.isGood(viewer, token, holder) };
  }

  async signInByToken(exchange: Exchange, token: string): Promise<void> {
    await this.check(exchange, token);
    await this.sessions.start(exchange, { token });
  }

  async byCookie(exchange: Exchange): Promise<SignedIn | undefined> {
    const session = await this.sessions.resume(exchange);
    // A cookie outlives a restart, and its sign-in method may have been turned off since.
    if (!session || !(session.expiresAt ? this.identityProvider : this.options.acceptsTokens)) return undefined;
    const { token, id } = session;
    const viewer = await this.viewerOf(token, id);
    return (
      viewer && { viewer, isStillGood: async () => this.sessions.isLive(session) && this.isGood(viewer, token, id) }
    );
  }

  private async check({ request }: Exchange, token: string, holder?: string): Promise<Viewer> {
    if (!this.options.acceptsTokens)
      throw new HttpError(
        401,
        msg("This console does not accept tokens."),
        msg("Sign in with a browser, or start Fairlead with `--sign-in token,oidc`."),
      );
    const verify = async () => {
      const viewer = await this.viewerOf(token, holder);
      if (viewer) return viewer;
      throw new HttpError(
        401,
        msg("Karmada's control plane does not accept this token."),
        msg(
          "Check that the token is complete, has not expired, and is for Karmada's apiserver and not for the cluster that hosts it.",
        ),
      );
    };
    const known = this.verifier.knows(token) || (holder && this.lasting.outageAccess?.remembers(holder));
    return known ? verify() : this.attempts.make(request, verify);
  }

  private viewerOf(token: string, holder?: string): Promise<Viewer | undefined> {
    return this.lasting.outageAccess?.viewerOf(this.verifier, token, holder) ?? this.verifier.viewerOf(token);
  }

  /** A stream keeps the viewer that it began with, so it has to begin again when an outage starts or ends. */
  private isGood = (began: Viewer, token: string, holder: string) =>
    this.viewerOf(token, holder).then(
      (now) => now !== undefined && !now.remembered === !began.remembered,
      (error) => {
        logIfUnexpected("checking a token", error);
        return false;
      },
    );
}
