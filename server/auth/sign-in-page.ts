import { msg } from "@/core/language/text";
import type { Exchange } from "../web/exchange";
import { html, prose } from "../web/markup";
import { sendPage } from "../web/page";
import type { Refusal } from "../web/refusal";

export interface SignInView {
  next: string;
  acceptsTokens: boolean;
  provider?: { host: string; link: string };
  signedOut?: boolean;
  refusal?: Refusal;
}

const tokenForm = ({ next, provider, refusal }: SignInView, posted: boolean) => html`
  <form method="post" action="/auth/sign-in?${new URLSearchParams({ next }).toString()}">
    <label for="token">${msg`Kubernetes token`}</label>
    <input id="token" name="token" type="password" required autocomplete="off" aria-describedby="hint"
      aria-invalid="${String(posted && refusal?.status === 401)}">
    <p id="hint" class="muted">${prose(msg`A bearer token for Karmada's apiserver, such as one from \`kubectl create token\`.`)}</p>
    <button class="button ${!provider && "primary"}">${msg`Sign in with the token`}</button>
  </form>`;

export function sendSignInPage(exchange: Exchange, view: SignInView): undefined {
  const { acceptsTokens, provider, signedOut, refusal } = view;
  const content = html`
    <div>
      <h1>${msg`Sign in`}</h1>
      <p class="muted">${msg`You see and change what your own rights in Karmada allow.`}</p>
    </div>
    ${refusal && html`<p class="notice" role="alert"><strong>${refusal.reason}</strong> ${prose(refusal.nextStep)}</p>`}
    ${signedOut && html`<p class="notice" role="status">${msg`You are signed out.`}</p>`}
    ${provider && html`<a class="button primary" href="${provider.link}">${msg`Continue with ${provider.host}`}</a>`}
    ${provider && acceptsTokens && html`<p class="or muted">${msg`or`}</p>`}
    ${acceptsTokens && tokenForm(view, exchange.request.method === "POST")}`;
  sendPage(exchange, msg`Sign in`, content, refusal);
}
