const YEAR_SECONDS = 365 * 24 * 3600;

/** With a cookie, the server renders the page as chosen, and the default never flashes up. */
export function rememberChoice(cookie: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS or localhost
  document.cookie = `${cookie}=${value}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}
