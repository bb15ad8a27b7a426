import * as client from "openid-client";
import { msg } from "@/core/language/text";
import { messageOf } from "../expected-error";
import { HttpError } from "../http/http-error";
import { oidcFetch } from "./oidc-fetch";
import type { Tokens } from "./tokens";

const TIMEOUT_SECONDS = 10;
const RENEW_AHEAD_MS = 60_000;

export interface IdentityProviderOptions {
  issuer: URL;
  clientId: string;
  clientSecret?: string;
  scopes?: string[];
  ca?: string;
  /** The console's own address, to which the identity provider sends the browser back. */
  publicUrl: URL;
}

/** The secrets that tie the identity provider's response to the browser that began the sign-in. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

/** Prefers client_secret_basic, which is the default method of a registered client. */
const authentication =
  (secret?: string): client.ClientAuth =>
  (server, ...request) => {
    const basic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    const method = !secret ? client.None() : basic ? client.ClientSecretBasic(secret) : client.ClientSecretPost(secret);
    return method(server, ...request);
  };

/** Takes only messages and codes. The library's errors also hold the response with its tokens, so they are never kept. */
function causeOf(error: unknown): string {
  if (error instanceof client.ResponseBodyError)
    return [error.error, error.error_description].filter(Boolean).join(": ");
  if (error instanceof client.WWWAuthenticateChallengeError) return "it does not accept the client's id and secret";
  const { cause } = error as Error;
  if (cause instanceof Response) return `it answered ${cause.status}`;
  return cause instanceof Error && !(cause instanceof SyntaxError) ? cause.message : messageOf(error);
}

/** Kubernetes authenticates with the ID token, so the access token is not kept. */
function tokensOf(
  answer: client.TokenEndpointResponse & client.TokenEndpointResponseHelpers,
  used?: string,
): Tokens | undefined {
  const claims = answer.claims();
  if (!claims || !answer.id_token) return undefined;
  const expiresAt = claims.exp * 1000;
  return {
    token: answer.id_token,
    refreshToken: answer.refresh_token ?? used,
    expiresAt,
    renewAt: expiresAt - Math.min(RENEW_AHEAD_MS, (expiresAt - Date.now()) / 4),
  };
}

/** The OpenID Connect provider. Its discovery is retried on demand, so the console can start while it is down. */
export class IdentityProvider {
  private discovery?: Promise<client.Configuration>;
  private readonly callback: string;

  constructor(
    readonly options: IdentityProviderOptions,
    private readonly log: (line: string) => void,
  ) {
    this.callback = new URL("/auth/callback", options.publicUrl).href;
  }

  discover(): Promise<client.Configuration> {
    const { issuer, clientId, clientSecret, ca } = this.options;
    this.discovery ??= client
      .discovery(issuer, clientId, undefined, authentication(clientSecret), {
        [client.customFetch]: oidcFetch(ca),
        timeout: TIMEOUT_SECONDS,
      })
      .catch((error) => {
        this.discovery = undefined;
        throw this.failure("discovery", causeOf(error));
      });
    return this.discovery;
  }

  async begin(): Promise<{ url: URL; checks: Checks }> {
    const configuration = await this.discover();
    const checks = {
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
    };
    const offered = configuration.serverMetadata().scopes_supported;
    const scopes =
      this.options.scopes ??
      ["openid", "profile", "email", "offline_access"].filter(
        (scope) => scope === "openid" || (offered?.includes(scope) ?? true),
      );
    const url = client.buildAuthorizationUrl(configuration, {
      redirect_uri: this.callback,
      scope: scopes.join(" "),
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: "S256",
      // The standard tells an identity provider to ignore offline_access without this prompt.
      ...(scopes.includes("offline_access") ? { prompt: "consent" } : {}),
    });
    return { url, checks };
  }

  async finish(query: string, checks: Checks): Promise<Tokens> {
    const answer = await client
      .authorizationCodeGrant(await this.discover(), new URL(query, this.callback), checks)
      .catch((error) => {
        if (!(error instanceof client.AuthorizationResponseError) && error.error !== "invalid_grant")
          throw this.failure("a sign-in", causeOf(error));
        const said = error.error_description ?? error.error;
        throw new HttpError(
          401,
          msg("The identity provider did not sign you in."),
          msg("It said: {reason}", { reason: said }),
        );
      });
    const tokens = tokensOf(answer);
    if (!tokens) throw this.failure("a sign-in", "it gave no ID token");
    return tokens;
  }

  /** Undefined when the identity provider will not renew this sign-in. */
  async refresh(refreshToken: string): Promise<Tokens | undefined> {
    return client.refreshTokenGrant(await this.discover(), refreshToken).then(
      (answer) => tokensOf(answer, refreshToken),
      (error) => {
        const httpError = this.failure("a renewal", causeOf(error).replaceAll(refreshToken, "[token]"));
        if (error instanceof client.ResponseBodyError) return undefined;
        throw httpError;
      },
    );
  }

  /** Never fails, so that a user can sign out while the identity provider is down. */
  async revoke(refreshToken: string): Promise<void> {
    const configuration = await this.discover().catch(() => undefined);
    if (!configuration?.serverMetadata().revocation_endpoint) return;
    await client
      .tokenRevocation(configuration, refreshToken, { token_type_hint: "refresh_token" })
      .catch((error) => this.failure("a sign-out", causeOf(error).replaceAll(refreshToken, "[token]")));
  }

  private failure(step: string, cause: string): HttpError {
    this.log(`The identity provider ${this.options.issuer.href} failed at ${step}: ${cause.replace(/\.$/, "")}.`);
    return new HttpError(
      502,
      msg("The identity provider cannot be used."),
      msg("It may be down, or Fairlead may be set up wrongly for it. Fairlead's log has the cause."),
    );
  }
}
