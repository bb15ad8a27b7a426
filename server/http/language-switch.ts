import { stringifySetCookie } from "cookie";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { msg } from "@/core/language/text";
import { LANGUAGES } from "../language/languages";
import { type Exchange, redirect } from "./exchange";
import { html, Markup } from "./markup";

const PARAMETER = "language";
const YEAR_SECONDS = 365 * 24 * 3600;

/** A link to the page for each language, as these pages have no script. The page's route must call `takeLanguage`. */
export function languageSwitch(path: string, query: Record<string, string>): Markup {
  const links = new Markup((current) =>
    LANGUAGES.map(({ tag, name }) => {
      const href = `${path}?${new URLSearchParams({ ...query, [PARAMETER]: tag })}`;
      const link = html`<a href="${href}" lang="${tag}" aria-current="${String(tag === current.tag)}">${name}</a>`;
      return link.render(current);
    }).join(""),
  );
  return html`<p class="languages" role="group" aria-label="${msg("Language")}">${links}</p>`;
}

/** Remembers the language that the URL chooses, and redirects to the URL without it. False if it chooses none. */
export function takeLanguage(exchange: Exchange, url: URL): boolean {
  const query = new URLSearchParams(url.search);
  const chosen = LANGUAGES.find(({ tag }) => tag === query.get(PARAMETER));
  if (!chosen) return false;
  query.delete(PARAMETER);
  const attributes = { path: "/", sameSite: "lax", maxAge: YEAR_SECONDS } as const;
  exchange.response.appendHeader("Set-Cookie", stringifySetCookie(LANGUAGE_COOKIE, chosen.tag, attributes));
  redirect(exchange, `${url.pathname}?${query}`);
  return true;
}
