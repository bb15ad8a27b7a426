import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { z } from "zod";
import { msg, type Text } from "@/core/language/text";
import { list, optional, section, text } from "@/core/objects/meta";
import { ExpectedError, messageOf, rethrowIfBug } from "../expected-error";
import { decodeText } from "../text";

const cluster = section({
  server: text,
  "certificate-authority": text,
  "certificate-authority-data": text,
  "insecure-skip-tls-verify": optional(z.boolean()),
  "tls-server-name": text,
  "proxy-url": text,
  extensions: optional(z.array(z.object({ name: z.string(), extension: z.unknown() }))),
});

const exec = z.object({
  apiVersion: z.string(),
  command: z.string(),
  args: list(z.string()),
  env: list(z.object({ name: z.string(), value: z.string() })),
  installHint: text,
  provideClusterInfo: optional(z.boolean()),
  interactiveMode: text,
});

const user = section({
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  "client-certificate": text,
  "client-certificate-data": text,
  "client-key": text,
  "client-key-data": text,
  as: text,
  "as-uid": text,
  "as-groups": optional(z.array(z.string())),
  "as-user-extra": optional(z.record(z.string(), z.array(z.string()))),
  exec: optional(exec),
  "auth-provider": optional(z.object({ name: z.string(), config: z.unknown() })),
});

const kubeconfig = z.object({
  "current-context": text,
  clusters: list(z.object({ name: z.string(), cluster })),
  users: list(z.object({ name: z.string(), user })),
  contexts: list(z.object({ name: z.string(), context: section({ cluster: text, user: text }) })),
});

export type ClusterEntry = z.output<typeof cluster>;
export type UserEntry = z.output<typeof user>;
export type ExecEntry = z.output<typeof exec>;
export type KubeconfigFile = z.output<typeof kubeconfig>;

function parse(path: string): KubeconfigFile {
  const broken = (message: Text, cause?: unknown) =>
    new ExpectedError(message, {
      cause,
      nextStep: msg("Correct the file, or choose another with --kubeconfig."),
    });
  let source: string;
  try {
    source = decodeText(readFileSync(path));
  } catch (error) {
    rethrowIfBug(error);
    throw new ExpectedError(
      msg("The kubeconfig {path} cannot be read: {reason}.", { path, reason: messageOf(error) }),
      {
        cause: error,
        nextStep: msg("Check the path and the file's permissions."),
      },
    );
  }
  if (source.includes("\0"))
    throw broken(msg("The kubeconfig {path} is broken: it has a NUL character, so save it as UTF-8 text.", { path }));
  // The parser's pretty errors quote the line, which may hold a token.
  const document = parseDocument(source, { prettyErrors: false, merge: true, uniqueKeys: false });
  const [error] = document.errors;
  if (error)
    throw broken(
      msg("The kubeconfig {path} is broken: line {line}: {reason}.", {
        path,
        line: source.slice(0, error.pos[0]).split("\n").length,
        reason: error.message,
      }),
    );
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (cause) {
    throw broken(msg("The kubeconfig {path} is broken: {reason}.", { path, reason: messageOf(cause) }), cause);
  }
  const { data, error: invalid } = kubeconfig.safeParse(value);
  if (data) return data;
  const [issue] = invalid.issues;
  throw broken(
    msg("The kubeconfig {path} is broken: {field}: {reason}.", {
      path,
      field: issue?.path.join(".") || msg("its content"),
      reason: issue?.message,
    }),
  );
}

/** Reads one file. Its paths are relative to its own folder, so they are resolved here. */
export function readKubeconfigFile(path: string): KubeconfigFile {
  const file = parse(path);
  const anchor = (relative: string | undefined) => relative && resolve(dirname(path), relative);
  for (const { cluster: entry } of file.clusters)
    entry["certificate-authority"] = anchor(entry["certificate-authority"]);
  for (const { user: entry } of file.users) {
    for (const key of ["tokenFile", "client-certificate", "client-key"] as const) entry[key] = anchor(entry[key]);
    if (entry.exec && /[/\\]/.test(entry.exec.command)) entry.exec.command = resolve(dirname(path), entry.exec.command);
  }
  return file;
}
