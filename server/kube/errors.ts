import type { IncomingMessage } from "node:http";
import { msg, type Text } from "@/core/language/text";
import { messageOf, Problem, rethrowIfBug } from "../problem";

export interface ApiTarget {
  /** The cluster's name in messages. */
  label: string;
  server: string;
  viaProxy: boolean;
}

const NETWORK_CAUSES: Record<string, Text> = {
  ECONNREFUSED: msg`the connection was refused`,
  ECONNRESET: msg`the connection was reset`,
  ENOTFOUND: msg`its name does not resolve`,
  EAI_AGAIN: msg`its name does not resolve`,
  EHOSTUNREACH: msg`there is no route to it`,
  ENETUNREACH: msg`there is no route to it`,
  ETIMEDOUT: msg`it did not answer in time`,
};

/** Explains why a request got no answer. It throws the error again if that is a mistake in our code. */
export function connectionProblem({ label, server, viaProxy }: ApiTarget, cause: unknown): Problem {
  const { code = "" } = cause as NodeJS.ErrnoException;
  // Node reports this as a TypeError, though the header comes from the kubeconfig.
  if (code === "ERR_INVALID_CHAR") {
    return new Problem(msg`The credentials for ${label} contain a character that HTTP does not allow.`, {
      cause,
      why: "unauthorized",
      nextStep: msg`Check the token and the user names in the kubeconfig for a line break or a stray character.`,
    });
  }
  rethrowIfBug(cause);
  if (/^ERR_OSSL|ALERT_(BAD_CERT|CERT|UNKNOWN_CA)/.test(code)) {
    return new Problem(msg`The client certificate for ${label} is not usable: ${messageOf(cause)}.`, {
      cause,
      why: "unauthorized",
      nextStep: msg`Check client-certificate and client-key in the kubeconfig.`,
    });
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return new Problem(
      msg`The certificate of ${label} at ${server} is not trusted: ${messageOf(cause).split(";")[0]}.`,
      {
        cause,
        why: "untrusted",
        nextStep:
          code === "ERR_TLS_CERT_ALTNAME_INVALID"
            ? msg`Set tls-server-name in the kubeconfig to a name in the certificate.`
            : msg`Set certificate-authority in the kubeconfig to the cluster's current CA.`,
      },
    );
  }
  // The request went to the control plane's address, but it may be the member that did not answer.
  if (viaProxy && code === "ETIMEDOUT") {
    return new Problem(msg`${label} did not answer in time through Karmada's cluster proxy.`, {
      cause,
      why: "unreachable",
      nextStep: msg`Check that the apiserver of ${label} and karmada-aggregated-apiserver run.`,
    });
  }
  return new Problem(msg`No answer from ${server}: ${NETWORK_CAUSES[code] ?? messageOf(cause)}.`, {
    cause,
    why: "unreachable",
    nextStep: msg`Check that the apiserver runs, and that this machine can reach it.`,
  });
}

export const notAnApiserver = ({ server }: ApiTarget, cause?: unknown) =>
  new Problem(msg`${server} does not answer as a Kubernetes apiserver does.`, {
    cause,
    nextStep: msg`Check the server URL in the kubeconfig.`,
  });

export function parseAnswer<T>(target: ApiTarget, json: string): T {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw notAnApiserver(target, cause);
  }
}

function parseStatus(text: string): NonNullable<Problem["details"]["body"]> {
  try {
    const body = JSON.parse(text);
    if (typeof body?.message === "string") return body;
  } catch {
    // A proxy in between answers in plain text or HTML.
  }
  return { message: text.trim().slice(0, 300) };
}

const PROXY_RIGHTS = msg`Through Karmada's cluster proxy you need rights on clusters/proxy, and in the member too, which must let karmada-impersonator impersonate each of your groups. Or pass --member NAME=CONTEXT.`;

export function responseProblem(
  { label, viaProxy }: ApiTarget,
  { statusCode: status = 0, headers }: IncomingMessage,
  text: string,
): Problem {
  const body = parseStatus(text);
  const said = (body.message || "no reason given").replace(/\.$/, "");
  const details = { status, body, retryAfterMs: Number(headers["retry-after"]) * 1000 || undefined };
  if (status === 401) {
    return new Problem(msg`${label} does not accept these credentials (401).`, {
      ...details,
      why: "unauthorized",
      nextStep: msg`Sign in again, or renew the token or certificate in the kubeconfig.`,
    });
  }
  if (status === 403) {
    return new Problem(msg`Forbidden (403): ${said}.`, {
      ...details,
      why: "forbidden",
      nextStep: viaProxy
        ? PROXY_RIGHTS
        : msg`Grant this user that right, or choose another context. The rights are listed in docs/connecting.md.`,
    });
  }
  if (status >= 500) {
    return new Problem(msg`${viaProxy ? msg`Karmada's cluster proxy` : label} answered ${status}: ${said}.`, {
      ...details,
      why: "unreachable",
      nextStep: viaProxy
        ? msg`Check that the apiserver of ${label} and karmada-aggregated-apiserver run.`
        : msg`Check the apiserver, and karmada-aggregated-apiserver behind it.`,
    });
  }
  return new Problem(msg`${label} answered ${status}: ${said}.`, details);
}
