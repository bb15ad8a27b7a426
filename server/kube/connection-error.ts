import { msg, type Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { ExpectedError, messageOf, rethrowIfBug } from "../expected-error";
import { type ApiTarget, checkMember } from "./errors";
import { isCertificateError } from "./network-proxy";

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

const CHECK_APISERVER = msg("Check that the apiserver runs, and that this machine can reach it.");

/** The request went to the control plane's address, but once that has taken it, the silence may be the member's. */
function noAnswerFromMember({ label: cluster, server }: ApiTarget, code: string, cause: unknown): ExpectedError {
  const problem = (message: Text, nextStep: Text) =>
    new ExpectedError(message, { cause, why: "unreachable", nextStep });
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
export function connectionError(target: ApiTarget, cause: unknown): ExpectedError {
  const { label, server, viaProxy, forwarder } = target;
  const { code = "" } = cause as NodeJS.ErrnoException;
  // Node reports this as a TypeError, though the header comes from the kubeconfig.
  if (code === "ERR_INVALID_CHAR") {
    return new ExpectedError(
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
    return new ExpectedError(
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
    return new ExpectedError(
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
  return new ExpectedError(noAnswerFrom(server, code, cause), { cause, why: "unreachable", nextStep: CHECK_APISERVER });
}
