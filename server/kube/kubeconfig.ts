import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { uniq } from "es-toolkit";
import { msg, type Text } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { ExpectedError } from "../expected-error";
import { type ClusterEntry, type KubeconfigFile, readKubeconfigFile, type UserEntry } from "./kubeconfig-file";

export interface KubeContext {
  /** Undefined inside a cluster, where there is no kubeconfig. */
  name?: string;
  cluster: ClusterEntry & { server: string };
  user: UserEntry;
}

export interface Kubeconfig {
  context(name?: string): KubeContext;
  contextNames: string[];
  /** The file, when `--kubeconfig` named it. */
  explicitPath?: string;
  /** The same files, as they are now. */
  reread(): Kubeconfig;
}

/** A server's URL as it may be shown: without the user name and password that it can hold. */
export function addressOf({ server }: KubeContext["cluster"]): string {
  const { origin, pathname, username, password } = new URL(server);
  return username || password ? origin + pathname.replace(/\/$/, "") : server;
}

export const isPlainHttp = ({ server }: { server: string }) => new URL(server).protocol === "http:";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

function inCluster(env: NodeJS.Dict<string>, folder: string): KubeContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  if (!host || !port || !existsSync(join(folder, "token"))) return undefined;
  return {
    cluster: {
      server: `https://${host.includes(":") ? `[${host}]` : host}:${port}`,
      "certificate-authority": join(folder, "ca.crt"),
    },
    user: { tokenFile: join(folder, "token") },
  };
}

/** Across files, the first to set a value wins, as in kubectl. */
function resolveContext(files: KubeconfigFile[], where: string, wanted: string | undefined): KubeContext {
  const contexts = files.flatMap((file) => file.contexts);
  const choices =
    contexts.length > 0
      ? msg("Choose one with --context: {contexts}.", { contexts: listed(uniq(contexts.map(({ name }) => name)), 12) })
      : msg("Pass the kubeconfig of Karmada's apiserver with --kubeconfig.");
  const name = wanted || files.find((file) => file["current-context"])?.["current-context"];
  if (!name)
    throw new ExpectedError(msg("{kubeconfig} sets no current context.", { kubeconfig: where }), { nextStep: choices });
  const context = contexts.find((each) => each.name === name)?.context;
  if (!context)
    throw new ExpectedError(msg("{kubeconfig} has no context named {name}.", { kubeconfig: where, name }), {
      nextStep: choices,
    });

  const incomplete = (message: Text) =>
    new ExpectedError(message, {
      nextStep: msg("Correct the kubeconfig, or choose another context with --context."),
    });
  const cluster = files.flatMap((file) => file.clusters).find((each) => each.name === context.cluster)?.cluster;
  if (!cluster)
    throw incomplete(
      msg('The context {name} in {kubeconfig} names the cluster "{cluster}", which is not defined.', {
        name,
        kubeconfig: where,
        cluster: context.cluster,
      }),
    );
  const server = cluster.server?.includes("://") ? cluster.server : `https://${cluster.server ?? ""}`;
  if (!/^https?:/i.test(server) || !URL.canParse(server))
    throw incomplete(msg("The context {name} in {kubeconfig} has no valid server URL.", { name, kubeconfig: where }));
  const user = files.flatMap((file) => file.users).find((each) => each.name === context.user)?.user;
  if (context.user && !user)
    throw incomplete(
      msg('The context {name} in {kubeconfig} names the user "{user}", who is not defined.', {
        name,
        kubeconfig: where,
        user: context.user,
      }),
    );
  return { name, cluster: { ...cluster, server: server.replace(/\/+$/, "") }, user: user ?? {} };
}

export function loadKubeconfig(
  path: string | undefined,
  env: NodeJS.Dict<string> = process.env,
  serviceAccount = SERVICE_ACCOUNT,
): Kubeconfig {
  const candidates = path
    ? [path]
    : env.KUBECONFIG
      ? env.KUBECONFIG.split(delimiter).filter(Boolean)
      : [join(env.HOME ?? homedir(), ".kube", "config")];
  const absolute = uniq(candidates.map((each) => resolve(each)));
  const paths = absolute.filter((each) => existsSync(each));
  const files = paths.map(readKubeconfigFile);
  const fallback =
    !path && files.every(({ contexts }) => contexts.length === 0) ? inCluster(env, serviceAccount) : undefined;
  if (files.length === 0 && !fallback) {
    throw new ExpectedError(msg("There is no kubeconfig at {paths}.", { paths: listed(candidates) }), {
      nextStep: msg("Pass the kubeconfig of Karmada's apiserver with --kubeconfig, or set KUBECONFIG."),
    });
  }
  const explicitPath = path && resolve(path);
  return {
    explicitPath,
    reread: () => loadKubeconfig(explicitPath, { ...env, KUBECONFIG: absolute.join(delimiter) }, serviceAccount),
    contextNames: files.flatMap(({ contexts }) => contexts.map(({ name }) => name)),
    context: (name) =>
      fallback && !name
        ? fallback
        : resolveContext(files, paths.join(delimiter) || "The in-cluster configuration", name),
  };
}
