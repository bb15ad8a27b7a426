import { SunMoon } from "lucide-react";
import { THEME_COOKIE } from "./theme";

const YEAR_SECONDS = 365 * 24 * 3600;

/** The system's scheme holds until the user switches. A cookie lets the server render the choice with no flash. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS or localhost
  document.cookie = `${THEME_COOKIE}=${dataset.theme}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}

export const ThemeButton = () => (
  <button
    type="button"
    aria-label="Switch between light and dark"
    title="Switch between light and dark"
    onClick={switchTheme}
    className="rounded-lg p-1.5 text-muted hover:bg-well"
  >
    <SunMoon aria-hidden className="size-4.5" />
  </button>
);
