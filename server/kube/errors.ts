import type { IncomingMessage } from "node:http";
import { msg } from "@/core/language/text";
import { ExpectedError } from "../expected-error";
import { isPlainHttp } from "./kubeconfig";
import type { NetworkProxy } from "./network-proxy";

export interface ApiTarget {
  /** The cluster's name in messages. */
  label: string;
  server: string;
  /** Whether this is a member behind Karmada's cluster proxy. `server` is then the control plane's. */
  viaProxy: boolean;
  /** A proxy that is handed each request, and so may answer it itself. */
  forwarder?: NetworkProxy;
}

export const checkMember = (cluster: string) =>
  msg("Check that the apiserver of {cluster} and karmada-aggregated-apiserver run.", { cluster });

export const notAnApiserver = ({ label: cluster, server, viaProxy }: ApiTarget, cause?: unknown) =>
  viaProxy
    ? new ExpectedError(msg("{cluster} does not answer as a Kubernetes apiserver does.", { cluster }), {
        cause,
        nextStep: msg("Check spec.apiEndpoint of the Cluster {cluster}.", { cluster }),
      })
    : new ExpectedError(msg("{server} does not answer as a Kubernetes apiserver does.", { server }), {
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

function parseStatus(text: string): ExpectedError["details"]["body"] {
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

export function responseError(
  { label, server, viaProxy, forwarder }: ApiTarget,
  { statusCode: status = 0, headers }: IncomingMessage,
  text: string,
): ExpectedError {
  const parsed = parseStatus(text);
  // An apiserver sends some errors as plain text too, but with an Audit-Id.
  const isProxyError = status === 407 || ([403, 502, 503, 504].includes(status) && !parsed && !headers["audit-id"]);
  if (forwarder && isProxyError) return forwarder.refused(status);
  const body = parsed ?? { message: text.trim().slice(0, 300) };
  const said = (body.message || "no reason given").replace(/\.$/, "");
  const details = { status, body, retryAfterMs: Number(headers["retry-after"]) * 1000 || undefined };
  // Behind `kubectl proxy` a request over plain HTTP has a user after all, and a 403 is about that user's rights.
  if (isPlainHttp({ server }) && (status === 401 || (status === 403 && said.includes("system:anonymous")))) {
    return new ExpectedError(
      msg("{cluster} wants credentials ({status}), and none were sent.", { cluster: label, status }),
      {
        ...details,
        why: "unauthorized",
        nextStep: USE_HTTPS,
      },
    );
  }
  if (status === 401) {
    return new ExpectedError(msg("{cluster} does not accept these credentials (401).", { cluster: label }), {
      ...details,
      why: "unauthorized",
      nextStep: msg("Sign in again, or renew the token or certificate in the kubeconfig."),
    });
  }
  if (status === 403) {
    return new ExpectedError(msg("Forbidden (403): {reason}.", { reason: said }), {
      ...details,
      why: "forbidden",
      nextStep: viaProxy
        ? PROXY_RIGHTS
        : msg("Grant this user that right, or choose another context. The rights are listed in docs/connecting.md."),
    });
  }
  if (status >= 500) {
    return new ExpectedError(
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
  return new ExpectedError(
    msg("{cluster} answered {status}: {reason}.", { cluster: label, status, reason: said }),
    details,
  );
}
