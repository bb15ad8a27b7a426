import type { IncomingMessage } from "node:http";
import { msg, type Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { messageOf, Problem, rethrowIfBug } from "../problem";
import { isPlainHttp } from "./kubeconfig";
import { isCertificateError, type NetworkProxy } from "./network-proxy";

export interface ApiTarget {
  /** The cluster's name in messages. */
  label: string;
  server: string;
  /** Whether this is a member behind Karmada's cluster proxy. `server` is then the control plane's. */
  viaProxy: boolean;
  /** A proxy that is handed each request, and so may answer it itself. */
  forwarder?: NetworkProxy;
}

function noAnswerFrom(server: string, code: string, error: unknown): Text {
  switch (code) {
    case "ECONNREFUSED":
      return msg("No answer from {server}: the connection was refused.", { server });
    case "ECONNRESET":
      return msg("No answer from {server}: the connection was reset.", { server });
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return msg("No answer from {server}: its name does not resolve.", { server });
    case "EHOSTUNREACH":
    case "ENETUNREACH":
      return msg("No answer from {server}: there is no route to it.", { server });
    case "ETIMEDOUT":
      return msg("No answer from {server}: it did not answer in time.", { server });
    default:
      return msg("No answer from {server}: {reason}.", { server, reason: messageOf(error) });
  }
}

const checkMember = (cluster: string) =>
  msg("Check that the apiserver of {cluster} and karmada-aggregated-apiserver run.", { cluster });

const CHECK_APISERVER = msg("Check that the apiserver runs, and that this machine can reach it.");

/** The request went to the control plane's address, but once that has taken it, the silence may be the member's. */
function noAnswerFromMember({ label: cluster, server }: ApiTarget, code: string, cause: unknown): Problem {
  const problem = (message: Text, nextStep: Text) => new Problem(message, { cause, why: "unreachable", nextStep });
  const connecting = (cause as NodeJS.ErrnoException).syscall === "connect";
  if (code === "ETIMEDOUT" && !connecting)
    return problem(
      msg("{cluster} did not answer in time through Karmada's cluster proxy.", { cluster }),
      checkMember(cluster),
    );
  if (code === "ECONNRESET" || code === "EPIPE")
    return problem(
      msg("The connection to {cluster} through Karmada's cluster proxy was cut.", { cluster }),
      checkMember(cluster),
    );
  return problem(
    sentences(
      msg("{cluster} is read through the control plane, which cannot be reached.", { cluster }),
      noAnswerFrom(server, code, cause),
    ),
    CHECK_APISERVER,
  );
}

/** Explains why a request got no answer. It throws the error again if that is a mistake in our code. */
export function connectionProblem(target: ApiTarget, cause: unknown): Problem {
  const { label, server, viaProxy, forwarder } = target;
  const { code = "" } = cause as NodeJS.ErrnoException;
  // Node reports this as a TypeError, though the header comes from the kubeconfig.
  if (code === "ERR_INVALID_CHAR") {
    return new Problem(
      msg("The credentials for {cluster} contain a character that HTTP does not allow.", { cluster: label }),
      {
        cause,
        why: "unauthorized",
        nextStep: msg("Check the token and the user names in the kubeconfig for a line break or a stray character."),
      },
    );
  }
  rethrowIfBug(cause);
  // A proxy that forwards is silent for as long as the server is, so a timeout is not held against it.
  if (forwarder && code !== "ETIMEDOUT") return forwarder.failed(cause);
  if (/^ERR_OSSL|ALERT_(BAD_CERT|CERT|UNKNOWN_CA)/.test(code)) {
    return new Problem(
      msg("The client certificate for {cluster} is not usable: {reason}.", {
        cluster: label,
        reason: messageOf(cause),
      }),
      {
        cause,
        why: "unauthorized",
        nextStep: msg("Check client-certificate and client-key in the kubeconfig."),
      },
    );
  }
  if (isCertificateError(cause)) {
    return new Problem(
      msg("The certificate of {cluster} at {server} is not trusted: {reason}.", {
        cluster: label,
        server,
        reason: messageOf(cause).split(";")[0],
      }),
      {
        cause,
        why: "untrusted",
        nextStep:
          code === "ERR_TLS_CERT_ALTNAME_INVALID"
            ? msg("Set tls-server-name in the kubeconfig to a name in the certificate.")
            : msg("Set certificate-authority in the kubeconfig to the cluster's current CA."),
      },
    );
  }
  if (viaProxy) return noAnswerFromMember(target, code, cause);
  return new Problem(noAnswerFrom(server, code, cause), { cause, why: "unreachable", nextStep: CHECK_APISERVER });
}

export const notAnApiserver = ({ label: cluster, server, viaProxy }: ApiTarget, cause?: unknown) =>
  viaProxy
    ? new Problem(msg("{cluster} does not answer as a Kubernetes apiserver does.", { cluster }), {
        cause,
        nextStep: msg("Check spec.apiEndpoint of the Cluster {cluster}.", { cluster }),
      })
    : new Problem(msg("{server} does not answer as a Kubernetes apiserver does.", { server }), {
        cause,
        nextStep: msg("Check the server URL in the kubeconfig."),
      });

export function parseAnswer<T>(target: ApiTarget, json: string): T {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw notAnApiserver(target, cause);
  }
}

function parseStatus(text: string): Problem["details"]["body"] {
  try {
    const body = JSON.parse(text);
    if (typeof body?.message === "string") return body;
  } catch {
    // A proxy in between answers in plain text or HTML.
  }
  return undefined;
}

const PROXY_RIGHTS = msg(
  "To use Karmada's cluster proxy, you need rights on clusters/proxy and rights in the member. The member must also let karmada-impersonator impersonate each of your groups. Or pass --member NAME=CONTEXT.",
);

const USE_HTTPS = msg(
  "Like kubectl, Fairlead sends no credentials to an http:// server. Give its https:// address in the kubeconfig.",
);

export function responseProblem(
  { label, server, viaProxy, forwarder }: ApiTarget,
  { statusCode: status = 0, headers }: IncomingMessage,
  text: string,
): Problem {
  const parsed = parseStatus(text);
  // An apiserver sends some errors as plain text too, but with an Audit-Id.
  const isProxyError = status === 407 || ([403, 502, 503, 504].includes(status) && !parsed && !headers["audit-id"]);
  if (forwarder && isProxyError) return forwarder.refused(status);
  const body = parsed ?? { message: text.trim().slice(0, 300) };
  const said = (body.message || "no reason given").replace(/\.$/, "");
  const details = { status, body, retryAfterMs: Number(headers["retry-after"]) * 1000 || undefined };
  // Behind `kubectl proxy` a request over plain HTTP has a user after all, and a 403 is about that user's rights.
  if (isPlainHttp({ server }) && (status === 401 || (status === 403 && said.includes("system:anonymous")))) {
    return new Problem(msg("{cluster} wants credentials ({status}), and none were sent.", { cluster: label, status }), {
      ...details,
      why: "unauthorized",
      nextStep: USE_HTTPS,
    });
  }
  if (status === 401) {
    return new Problem(msg("{cluster} does not accept these credentials (401).", { cluster: label }), {
      ...details,
      why: "unauthorized",
      nextStep: msg("Sign in again, or renew the token or certificate in the kubeconfig."),
    });
  }
  if (status === 403) {
    return new Problem(msg("Forbidden (403): {reason}.", { reason: said }), {
      ...details,
      why: "forbidden",
      nextStep: viaProxy
        ? PROXY_RIGHTS
        : msg("Grant this user that right, or choose another context. The rights are listed in docs/connecting.md."),
    });
  }
  if (status >= 500) {
    return new Problem(
      viaProxy
        ? msg("Karmada's cluster proxy answered {status} for {cluster}: {reason}.", {
            cluster: label,
            status,
            reason: said,
          })
        : msg("{cluster} answered {status}: {reason}.", { cluster: label, status, reason: said }),
      {
        ...details,
        why: "unreachable",
        nextStep: viaProxy
          ? checkMember(label)
          : msg("Check the apiserver, and karmada-aggregated-apiserver behind it."),
      },
    );
  }
  return new Problem(msg("{cluster} answered {status}: {reason}.", { cluster: label, status, reason: said }), details);
}
