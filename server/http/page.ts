import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { inLanguage, msg, type Text } from "@/core/language/text";
import { THEME_COOKIE } from "@/core/theme";
import { languageFor } from "../language/languages";
import { type Exchange, wantsPage } from "./exchange";
import type { HttpError } from "./http-error";
import { html, Markup, prose } from "./markup";
import { PAGE_STYLE } from "./page-style";

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#1d4ed8"/><g fill="none" stroke="#fff" stroke-width="2.5" stroke-linecap="round"><path d="M5 9c6 0 5 7 11 7h11M5 23c6 0 5-7 11-7"/><circle cx="19" cy="16" r="4.5" fill="#1d4ed8"/></g></svg>',
)}`;

const languageOf = ({ cookies, request }: Exchange) =>
  languageFor(cookies[LANGUAGE_COOKIE] || request.headers["accept-language"]);

function send({ response }: Exchange, type: string, body: string, httpError?: HttpError): undefined {
  response
    .writeHead(httpError?.status ?? 200, { ...httpError?.headers, "Content-Type": type, "Cache-Control": "no-store" })
    .end(body);
}

/** Sends a page without Next.js. It has no script and loads no file, because everything that Next.js serves needs a sign-in. */
export function sendPage(exchange: Exchange, title: Text, content: Markup, httpError?: HttpError): undefined {
  const language = languageOf(exchange);
  const page = html`<!doctype html>
<html lang="${language.tag}" data-theme="${exchange.cookies[THEME_COOKIE]}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Fairlead</title>
  <link rel="icon" href="${ICON}">
  <style nonce="${exchange.nonce}">${new Markup(() => PAGE_STYLE)}</style>
</head>
<body>
  <header><img src="${ICON}" alt="" width="32" height="32">Fairlead</header>
  <main>${content}</main>
</body>
</html>`;
  send(exchange, "text/html; charset=utf-8", page.render(language), httpError);
}

/** Sends the error as a page to a browser, and as the API's JSON to any other client. */
export function sendError(exchange: Exchange, httpError: HttpError): undefined {
  const { status, reason, nextStep } = httpError;
  if (!wantsPage(exchange)) {
    const error = inLanguage({ message: reason, nextStep }, languageOf(exchange));
    return send(exchange, "application/json", JSON.stringify({ error }), httpError);
  }
  const isTemporary = status === 429 || status >= 500;
  sendPage(
    exchange,
    msg("Error {status}", { status }),
    html`<div><h1>${reason}</h1><p class="muted">${prose(nextStep)}</p></div>
      ${isTemporary && html`<a class="button" href="">${msg("Try again")}</a>`}`,
    httpError,
  );
}
