import { readFile } from "node:fs/promises";
import type { OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import { msg } from "@/core/language/text";
import { ExpectedError, messageOf } from "../expected-error";
import { type IssuedCredential, runExecPlugin } from "./exec-plugin";
import { addressOf, isPlainHttp, type KubeContext } from "./kubeconfig";

/** Files and provider tokens rotate, so they are read again this often. */
const REREAD_MS = 60_000;
/** Many watches fail together, so credentials are loaded again at most this often. */
const RETRY_MS = 2000;

export interface Credentials {
  headers: OutgoingHttpHeaders;
  tls: Pick<RequestOptions, "ca" | "cert" | "key" | "servername" | "rejectUnauthorized">;
}

function impersonation({ user }: KubeContext): OutgoingHttpHeaders {
  const extras = Object.entries(user["as-user-extra"] ?? {}).map(([key, values]) => [
    `Impersonate-Extra-${encodeURIComponent(key)}`,
    values,
  ]);
  const headers = {
    "Impersonate-User": user.as,
    "Impersonate-Uid": user["as-uid"],
    "Impersonate-Group": user["as-groups"],
    ...Object.fromEntries(extras),
  };
  return Object.fromEntries(
    Object.entries<string | string[] | undefined>(headers).filter(([, value]) => value?.length),
  );
}

/** TLS options, static tokens and auth providers. The library's agent, `tokenFile` and exec handling are not used. */
async function fromLibrary({ cluster, user }: KubeContext): Promise<RequestOptions> {
  // The library is imported only when needed, because loading it takes longer than diagnosing a snapshot.
  const { KubeConfig } = await import("@kubernetes/client-node/dist/config.js");
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      name: "cluster",
      server: cluster.server,
      caData: cluster["certificate-authority-data"],
      caFile: cluster["certificate-authority-data"] ? undefined : cluster["certificate-authority"],
      skipTLSVerify: cluster["insecure-skip-tls-verify"] === true,
      tlsServerName: cluster["tls-server-name"],
    },
    {
      name: "user",
      token: user.token,
      authProvider: user["auth-provider"],
      certData: user["client-certificate-data"],
      certFile: user["client-certificate-data"] ? undefined : user["client-certificate"],
      keyData: user["client-key-data"],
      keyFile: user["client-key-data"] ? undefined : user["client-key"],
    },
  );
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  return options;
}

async function readTokenFile({ user }: KubeContext): Promise<string | undefined> {
  if (!user.tokenFile) return undefined;
  try {
    const token = (await readFile(user.tokenFile, "utf8")).trim();
    if (!token) throw new Error(`${user.tokenFile} is empty`);
    return token;
  } catch (error) {
    if (user.token) return undefined;
    throw error;
  }
}

/** A user's token is the whole point of asking as that user, so it cannot just be left out as the kubeconfig's is. */
export function demandTls(cluster: { server: string }): void {
  if (isPlainHttp(cluster))
    throw new ExpectedError(
      msg("Users cannot sign in at {server}: Fairlead sends no token over plain HTTP.", { server: addressOf(cluster) }),
      { nextStep: msg("Give the apiserver's https:// address in the kubeconfig.") },
    );
}

export class CredentialSource {
  private current?: { loading: Promise<Credentials>; loadedAt: number; expiresAt: number };
  private issued?: IssuedCredential;

  constructor(private readonly context: KubeContext) {}

  /** The same cluster with this token alone: no certificate, plugin or impersonation of ours. */
  withToken(token: string): CredentialSource {
    demandTls(this.context.cluster);
    return new CredentialSource({ ...this.context, user: { token } });
  }

  /** Concurrent requests share one load, and so one run of an exec plugin. */
  get(): Promise<Credentials> {
    if (this.current && Date.now() < this.current.expiresAt) return this.current.loading;
    const entry = { loading: this.load(), loadedAt: Infinity, expiresAt: Infinity };
    const settle = (lifetimeMs: number) => {
      entry.loadedAt = Date.now();
      entry.expiresAt = entry.loadedAt + Math.max(lifetimeMs, RETRY_MS);
    };
    entry.loading.then(
      () => settle(Math.min(REREAD_MS, (this.issued?.expiresAt ?? Infinity) - Date.now())),
      () => settle(0),
    );
    this.current = entry;
    return entry.loading;
  }

  /** Called on a 401. Returns whether the next request will try anything new. */
  reject(used: Promise<Credentials>): boolean {
    if (this.current?.loading !== used) return true;
    if (Date.now() - this.current.loadedAt < RETRY_MS) return false;
    this.current = undefined;
    this.issued = undefined;
    return true;
  }

  private async load(): Promise<Credentials> {
    const { context } = this;
    const { user } = context;
    // Without TLS, kubectl reads no credential and runs no plugin. It still impersonates, for `kubectl proxy`.
    if (isPlainHttp(context.cluster)) return { headers: impersonation(context), tls: {} };
    const [{ ca, cert, key, servername, rejectUnauthorized = true, headers }, fileToken] = await Promise.all([
      fromLibrary(context),
      readTokenFile(context),
    ]).catch((error) => {
      throw new ExpectedError(
        context.name === undefined
          ? msg("The credentials of the service account cannot be loaded: {reason}.", { reason: messageOf(error) })
          : msg("The credentials of {context} cannot be loaded: {reason}.", {
              context: context.name,
              reason: messageOf(error),
            }),
        { cause: error, why: "unauthorized", nextStep: msg("Check the files that the kubeconfig names.") },
      );
    });
    // As in kubectl, the plugin is only for a user who has no other credential.
    const hasOwn = user.token || fileToken || user.username || (cert && key);
    if (user.exec && !hasOwn && (this.issued?.expiresAt ?? 0) <= Date.now())
      this.issued = await runExecPlugin(user.exec, context.cluster);
    const token = fileToken ?? this.issued?.token;
    const basic = user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ""}`).toString("base64")}`;
    const authorization = token ? `Bearer ${token}` : basic;
    return {
      headers: {
        ...(headers as OutgoingHttpHeaders),
        ...(authorization ? { Authorization: authorization } : {}),
        ...impersonation(context),
      },
      tls: { ca, servername, rejectUnauthorized, cert: this.issued?.cert ?? cert, key: this.issued?.key ?? key },
    };
  }
}
