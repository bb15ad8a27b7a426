import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import type { LabCredentials } from "./processes/credentials";

const CLIENT_ID = "fairlead";
const HOUR = 3600;

/** The library's own page loads a font from the internet. */
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Lab provider</title><form method="post">
<label>Account <input name="account"></label><button>Allow</button><button name="deny" value="1">Deny</button></form>`;

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === "GET") return void response.writeHead(200, { "Content-Type": "text/html" }).end(LOGIN_PAGE);
  const form = new URLSearchParams(await text(request));
  if (form.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = form.get("account") ?? "";
  const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
  grant.addOIDCScope(String(params.scope));
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/**
 * A real OpenID Connect provider on loopback. It signs in any account without a password, demands PKCE, and rotates
 * refresh tokens, so that using one twice ends the grant. The apiserver knows an account as `oidc:NAME`.
 */
export async function startProvider({ server: tls, files }: LabCredentials) {
  const server = createServer(tls);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const clientSecret = randomBytes(24).toString("hex");
  /** Overrides for the next ID token of an account. */
  const accounts = new Map<string, { groups?: string[]; tokenSeconds?: number }>();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT_ID,
        client_secret: clientSecret,
        grant_types: ["authorization_code", "refresh_token"],
        redirect_uris: ["https://lab.test/auth/callback"],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomBytes(24).toString("hex")] },
    claims: { openid: ["sub"], profile: ["groups"] },
    conformIdTokenClaims: false,
    findAccount: (_, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, groups: accounts.get(accountId)?.groups }),
    }),
    features: { devInteractions: { enabled: false }, revocation: { enabled: true } },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    renderError(context, { error, error_description }) {
      context.body = { error, error_description };
    },
    ttl: {
      IdToken: ({ oidc }) => accounts.get(oidc.account?.accountId ?? "")?.tokenSeconds ?? HOUR,
      ...Object.fromEntries(
        ["AccessToken", "Grant", "Interaction", "RefreshToken", "Session"].map((kind) => [kind, HOUR]),
      ),
    },
  });
  const issued: { account?: string; grant: unknown; id_token: string; refresh_token?: string }[] = [];
  provider.on("grant.success", ({ oidc, body }) =>
    issued.push({
      account: oidc.account?.accountId,
      grant: oidc.params?.grant_type,
      ...(body as { id_token: string }),
    }),
  );
  const answer = provider.callback();
  server.on("request", (request, response) => {
    if (request.url?.startsWith("/interaction/")) interact(provider, request, response).catch(() => response.destroy());
    else answer(request, response);
  });
  const sharedFlags = [`--oidc-client-id=${CLIENT_ID}`, `--oidc-ca-file=${files.serverCert}`];
  return {
    issuer,
    provider,
    accounts,
    issued,
    apiserverFlags: [
      ...sharedFlags,
      `--oidc-issuer-url=${issuer}`,
      "--oidc-username-prefix=oidc:",
      "--oidc-groups-claim=groups",
    ],
    /** Lets a console at this address use the provider, and returns the flags and environment that it needs. */
    async register(publicUrl: string) {
      (await provider.Client.find(CLIENT_ID))?.redirectUris?.push(`${publicUrl}/auth/callback`);
      return {
        flags: [...sharedFlags, `--oidc-issuer=${issuer}`, `--public-url=${publicUrl}`],
        env: { FAIRLEAD_OIDC_CLIENT_SECRET: clientSecret },
      };
    },
    /** Forgets the accounts that a test has changed, and the record of issued tokens. */
    forget() {
      accounts.clear();
      issued.length = 0;
    },
    close: () => server.close().closeAllConnections(),
  };
}
