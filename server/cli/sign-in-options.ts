import { randomBytes, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { uniq } from "es-toolkit";
import type { IdentityProviderOptions } from "../auth/identity-provider";
import type { TeamOptions } from "../auth/team";
import { ExpectedError, messageOf } from "../expected-error";
import { decodeText } from "../text";
import { collectList, parseDuration } from "./options";
import { note } from "./terminal";

export interface SignInFlags {
  signIn?: string[];
  publicUrl?: URL;
  linkUrl?: URL;
  sessionSecretFile?: string;
  trustProxy?: true;
  outageAccess?: number;
  oidcIssuer?: URL;
  oidcClientId?: string;
  oidcClientSecretFile?: string;
  oidcScopes?: string[];
  oidcCaFile?: string;
}

const TEAM_FLAGS = ["publicUrl", "sessionSecretFile", "trustProxy", "outageAccess"] as const;
const OIDC_FLAGS = ["oidcIssuer", "oidcClientId", "oidcClientSecretFile", "oidcScopes", "oidcCaFile"] as const;
const MIN_SECRET_LENGTH = 32;
const MAKE_SECRET = "Make one with `openssl rand -base64 32`, and give every replica the same.";

function parseMethods(text: string, previous?: string[]): string[] {
  const methods = collectList(text, previous);
  if (methods.length === 0 || methods.some((method) => method !== "token" && method !== "oidc"))
    throw new InvalidArgumentError("Give token, oidc or token,oidc.");
  return methods;
}

function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
    throw new InvalidArgumentError("Give an address without a path, such as https://fairlead.example.com.");
  return url;
}

function parseIssuer(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" || url.href !== url.origin + url.pathname || url.pathname.includes("/.well-known/"))
    throw new InvalidArgumentError("Give the https address that the apiserver has as its --oidc-issuer-url.");
  return url;
}

const parseScopes = (text: string, previous = ["openid"]) => uniq(collectList(text.replace(/\s/g, ","), previous));

export const withSignInFlags = (command: Command) =>
  command
    .option("--sign-in <methods>", "serve a team, whose users sign in by token, oidc or token,oidc", parseMethods)
    .option("--public-url <url>", "the address at which users open the console", parsePublicUrl)
    .option("--link-url <url>", "without --public-url, the address that alerts link to", parsePublicUrl)
    .option("--session-secret-file <path>", "the secret that encrypts cookies; or set FAIRLEAD_SESSION_SECRET")
    .option("--trust-proxy", "take a client's address from the last entry of X-Forwarded-For")
    .option(
      "--outage-access <time>",
      "how long signed-in users may still read while the control plane is down",
      parseDuration,
    )
    .option("--oidc-issuer <url>", "the OpenID Connect provider that Karmada's apiserver trusts", parseIssuer)
    .option("--oidc-client-id <id>", "the client whose ID tokens Karmada's apiserver accepts")
    .option("--oidc-client-secret-file <path>", "that client's secret, if any; or set FAIRLEAD_OIDC_CLIENT_SECRET")
    .option("--oidc-scopes <scopes>", "by default openid,profile,email,offline_access", parseScopes)
    .option("--oidc-ca-file <path>", "the CA of the provider's certificate, in place of the usual ones");

function readText(flag: string, path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new ExpectedError(`${flag} ${path} cannot be read: ${messageOf(error)}.`, { cause: error });
  }
}

function readSecret(flag: string, path: string | undefined, variable: string): string | undefined {
  if (path === undefined) return process.env[variable]?.trim() || undefined;
  const secret = readText(flag, path).trim();
  if (!secret) throw new ExpectedError(`${flag} ${path} is empty.`);
  return secret;
}

function readCa(path: string): string {
  const text = readText("--oidc-ca-file", path).replace(/^\s+|[ \t]+$/gm, "");
  try {
    const blocks = text.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? [text];
    return blocks.map((block) => new X509Certificate(block).toString()).join("");
  } catch (error) {
    throw new ExpectedError(`--oidc-ca-file ${path} is not a list of certificates in PEM form.`, {
      nextStep: "Each starts with -----BEGIN CERTIFICATE-----.",
      cause: error,
    });
  }
}

function sessionSecretFrom({ sessionSecretFile }: SignInFlags): string {
  const secret = readSecret("--session-secret-file", sessionSecretFile, "FAIRLEAD_SESSION_SECRET");
  if (secret === undefined) {
    note("Warning: without --session-secret-file, a restart signs everyone out, and replicas share no sign-ins.");
    return randomBytes(32).toString("base64");
  }
  if (secret.length < MIN_SECRET_LENGTH)
    throw new ExpectedError(`The session secret is shorter than ${MIN_SECRET_LENGTH} characters.`, {
      nextStep: MAKE_SECRET,
    });
  // Most bytes of a binary secret would be decoded to the same replacement character, which makes it weak.
  if (/[\0\ufffd]/.test(secret)) throw new ExpectedError("The session secret is not text.", { nextStep: MAKE_SECRET });
  return secret;
}

function identityProviderFrom(flags: SignInFlags): IdentityProviderOptions {
  const { oidcIssuer: issuer, oidcClientId: clientId, publicUrl } = flags;
  if (!issuer || !clientId || !publicUrl) {
    const missing = [!issuer && "--oidc-issuer", !clientId && "--oidc-client-id", !publicUrl && "--public-url"];
    throw new ExpectedError(`--sign-in oidc needs ${missing.filter(Boolean).join(" and ")}.`);
  }
  const clientSecret = readSecret(
    "--oidc-client-secret-file",
    flags.oidcClientSecretFile,
    "FAIRLEAD_OIDC_CLIENT_SECRET",
  );
  if (clientSecret?.includes("\n"))
    throw new ExpectedError("The OIDC client secret has more than one line.", { nextStep: "Give the secret alone." });
  const ca = flags.oidcCaFile === undefined ? undefined : readCa(flags.oidcCaFile);
  return { issuer, clientId, clientSecret, publicUrl, ca, scopes: flags.oidcScopes };
}

function refuseAny(flags: SignInFlags, names: readonly (keyof SignInFlags)[], needed: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new ExpectedError(`--${given.replace(/[A-Z]/g, "-$&").toLowerCase()} needs ${needed}.`);
}

/** Undefined in local mode. A flag that would have no effect is an error, because whoever gave it relies on it. */
export function teamOptionsFrom(flags: SignInFlags & { snapshot?: string }): TeamOptions | undefined {
  const { signIn: methods, publicUrl } = flags;
  if (publicUrl && flags.linkUrl) throw new ExpectedError("Leave out --link-url: alerts link to --public-url.");
  if (!methods?.includes("oidc")) refuseAny(flags, OIDC_FLAGS, "--sign-in oidc");
  if (!methods) return void refuseAny(flags, TEAM_FLAGS, "--sign-in");
  if (flags.snapshot !== undefined)
    throw new ExpectedError(
      "--sign-in cannot be used with --snapshot, which has no control plane to say who a user is.",
      {
        nextStep: "Leave out --sign-in, and share the link that Fairlead prints.",
      },
    );
  if (process.env.FAIRLEAD_TOKEN)
    throw new ExpectedError("--sign-in cannot be used with FAIRLEAD_TOKEN.", {
      nextStep: "Unset it. Users and scripts bring Kubernetes tokens of their own.",
    });
  if (!publicUrl) refuseAny(flags, ["trustProxy"], "--public-url, the address of the proxy");
  return {
    acceptsTokens: methods.includes("token"),
    oidc: methods.includes("oidc") ? identityProviderFrom(flags) : undefined,
    publicUrl,
    sessionSecret: sessionSecretFrom(flags),
    trustProxy: flags.trustProxy ?? false,
  };
}
