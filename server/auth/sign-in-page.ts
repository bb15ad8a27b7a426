import { msg } from "@/core/language/text";
import type { Exchange } from "../http/exchange";
import type { HttpError } from "../http/http-error";
import { languageSwitch } from "../http/language-switch";
import { html, prose } from "../http/markup";
import { sendPage } from "../http/page";

export interface SignInView {
  next: string;
  acceptsTokens: boolean;
  identityProvider?: { host: string; link: string };
  signedOut?: boolean;
  expired?: boolean;
  httpError?: HttpError;
}

const tokenForm = ({ next, identityProvider, httpError }: SignInView, posted: boolean) => html`
  <form method="post" action="/auth/sign-in?${new URLSearchParams({ next }).toString()}">
    <label for="token">${msg("Kubernetes token")}</label>
    <input id="token" name="token" type="password" required autocomplete="off" aria-describedby="hint"
      aria-invalid="${String(posted && httpError?.status === 401)}">
    <p id="hint" class="muted">${prose(msg("A bearer token for Karmada's apiserver, such as one from `kubectl create token`."))}</p>
    <button class="button ${!identityProvider && "primary"}">${msg("Sign in with the token")}</button>
  </form>`;

export function sendSignInPage(exchange: Exchange, view: SignInView): undefined {
  const { acceptsTokens, identityProvider, signedOut, expired, httpError, next } = view;
  const content = html`
    <div>
      <h1>${msg("Sign in")}</h1>
      <p class="muted">${msg("You see and change what your own rights in Karmada allow.")}</p>
    </div>
    ${httpError && html`<p class="notice" role="alert"><strong>${httpError.reason}</strong> ${prose(httpError.nextStep)}</p>`}
    ${signedOut && html`<p class="notice" role="status">${msg("You are signed out.")}</p>`}
    ${expired && html`<p class="notice" role="status"><strong>${msg("Your session has expired.")}</strong> ${msg("Sign in again to carry on where you were.")}</p>`}
    ${identityProvider && html`<a class="button primary" href="${identityProvider.link}">${msg("Continue with {host}", { host: identityProvider.host })}</a>`}
    ${identityProvider && acceptsTokens && html`<p class="or muted">${msg("or")}</p>`}
    ${acceptsTokens && tokenForm(view, exchange.request.method === "POST")}
    ${languageSwitch("/auth/sign-in", { next, ...(signedOut && { "signed-out": "" }) })}`;
  sendPage(exchange, msg("Sign in"), content, httpError);
}
