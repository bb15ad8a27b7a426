import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { z } from "zod";
import { msg, type Text } from "@/core/language/text";
import { text, timeOf } from "@/core/objects/meta";
import { ExpectedError, rethrowIfBug } from "../expected-error";
import type { ClusterEntry, ExecEntry } from "./kubeconfig-file";

/** Long enough for a sign-in in the browser. */
const TIMEOUT_MS = 180_000;

const execCredential = z.object({
  status: z.object({ token: text, clientCertificateData: text, clientKeyData: text, expirationTimestamp: text }),
});

export interface IssuedCredential {
  token?: string;
  cert?: string;
  key?: string;
  expiresAt: number;
}

function clusterInfo(cluster: ClusterEntry) {
  const { extensions, "certificate-authority": caFile, ...fields } = cluster;
  return {
    ...fields,
    "certificate-authority-data":
      fields["certificate-authority-data"] ?? (caFile && readFileSync(caFile).toString("base64")),
    config: extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
  };
}

function parseOutput(output: string): IssuedCredential | undefined {
  try {
    const {
      token,
      clientCertificateData: cert,
      clientKeyData: key,
      expirationTimestamp,
    } = execCredential.parse(JSON.parse(output)).status;
    return token || (cert && key)
      ? { token, cert, key, expiresAt: timeOf(expirationTimestamp) ?? Infinity }
      : undefined;
  } catch (error) {
    rethrowIfBug(error);
    // The parser's error is not kept as a cause, because it can quote the credential.
    return undefined;
  }
}

export function runExecPlugin(exec: ExecEntry, cluster: ClusterEntry): Promise<IssuedCredential> {
  const interactive = exec.interactiveMode !== "Never" && process.stdin.isTTY === true;
  const info = {
    apiVersion: exec.apiVersion,
    kind: "ExecCredential",
    spec: { interactive, cluster: exec.provideClusterInfo ? clusterInfo(cluster) : undefined },
  };
  const env = {
    ...process.env,
    ...Object.fromEntries(exec.env.map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify(info),
  };
  return new Promise((resolve, reject) => {
    const fail = (
      message: Text,
      nextStep: Text = msg("Run it by hand to sign in again, or to see why."),
      cause?: Error,
    ) => reject(new ExpectedError(message, { why: "unauthorized", nextStep, cause }));
    const child = spawn(exec.command, exec.args, { env, stdio: [interactive ? "inherit" : "ignore", "pipe", "pipe"] });
    const deadline = setTimeout(() => child.kill(), TIMEOUT_MS).unref();
    let [output, complaints] = ["", ""];
    child.stdout?.on("data", (chunk) => {
      output += chunk;
    });
    child.stderr?.on("data", (chunk) => {
      complaints = (complaints + chunk).slice(-500);
      // Plugins print their sign-in prompts here.
      if (process.stderr.isTTY) process.stderr.write(chunk);
    });
    child.on("error", (error: NodeJS.ErrnoException) =>
      fail(
        error.code === "ENOENT"
          ? msg("The credential plugin {command} is not installed.", { command: exec.command })
          : msg("The credential plugin {command} cannot be run: {reason}.", {
              command: exec.command,
              reason: error.message,
            }),
        exec.installHint ?? msg("Install it, or put it on PATH."),
        error,
      ),
    );
    child.on("close", (code) => {
      clearTimeout(deadline);
      const issued = code === 0 ? parseOutput(output) : undefined;
      if (issued) resolve(issued);
      else
        fail(
          code === 0
            ? msg("The credential plugin {command} printed no credential.", { command: exec.command })
            : complaints.trim()
              ? msg("The credential plugin {command} failed: {reason}.", {
                  command: exec.command,
                  reason: complaints.trim().replace(/\.$/, ""),
                })
              : msg("The credential plugin {command} failed: exit code {code}.", { command: exec.command, code }),
        );
    });
  });
}
