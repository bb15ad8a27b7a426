import type { IncomingMessage } from "node:http";
import { msg, type Text } from "@/core/language/text";
import { messageOf, Problem, rethrowIfBug } from "../problem";

export interface ApiTarget {
  /** The cluster's name in messages. */
  label: string;
  server: string;
  viaProxy: boolean;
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

/** Explains why a request got no answer. It throws the error again if that is a mistake in our code. */
export function connectionProblem({ label, server, viaProxy }: ApiTarget, cause: unknown): Problem {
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
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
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
  // The request went to the control plane's address, but it may be the member that did not answer.
  if (viaProxy && code === "ETIMEDOUT") {
    return new Problem(msg("{cluster} did not answer in time through Karmada's cluster proxy.", { cluster: label }), {
      cause,
      why: "unreachable",
      nextStep: msg("Check that the apiserver of {cluster} and karmada-aggregated-apiserver run.", { cluster: label }),
    });
  }
  return new Problem(noAnswerFrom(server, code, cause), {
    cause,
    why: "unreachable",
    nextStep: msg("Check that the apiserver runs, and that this machine can reach it."),
  });
}

export const notAnApiserver = ({ server }: ApiTarget, cause?: unknown) =>
  new Problem(msg("{server} does not answer as a Kubernetes apiserver does.", { server }), {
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

function parseStatus(text: string): NonNullable<Problem["details"]["body"]> {
  try {
    const body = JSON.parse(text);
    if (typeof body?.message === "string") return body;
  } catch {
    // A proxy in between answers in plain text or HTML.
  }
  return { message: text.trim().slice(0, 300) };
}

const PROXY_RIGHTS = msg(
  "To use Karmada's cluster proxy, you need rights on clusters/proxy and rights in the member. The member must also let karmada-impersonator impersonate each of your groups. Or pass --member NAME=CONTEXT.",
);

export function responseProblem(
  { label, viaProxy }: ApiTarget,
  { statusCode: status = 0, headers }: IncomingMessage,
  text: string,
): Problem {
  const body = parseStatus(text);
  const said = (body.message || "no reason given").replace(/\.$/, "");
  const details = { status, body, retryAfterMs: Number(headers["retry-after"]) * 1000 || undefined };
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
        ? msg("Karmada's cluster proxy answered {status}: {reason}.", { status, reason: said })
        : msg("{cluster} answered {status}: {reason}.", { cluster: label, status, reason: said }),
      {
        ...details,
        why: "unreachable",
        nextStep: viaProxy
          ? msg("Check that the apiserver of {cluster} and karmada-aggregated-apiserver run.", { cluster: label })
          : msg("Check the apiserver, and karmada-aggregated-apiserver behind it."),
      },
    );
  }
  return new Problem(msg("{cluster} answered {status}: {reason}.", { cluster: label, status, reason: said }), details);
}
