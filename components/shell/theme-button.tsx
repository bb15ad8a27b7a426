import { SunMoon } from "lucide-react";
import { THEME_COOKIE } from "@/core/theme";
import { useT } from "../language/use-t";
import { rememberChoice } from "../ui/remember-choice";

/** The system's scheme holds until the user switches. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  rememberChoice(THEME_COOKIE, dataset.theme);
}

export const ThemeButton = () => {
  const t = useT();
  return (
    <button
      type="button"
      aria-label={t("Switch between light and dark")}
      title={t("Switch between light and dark")}
      onClick={switchTheme}
      className="rounded-lg p-1.5 text-muted hover:bg-well"
    >
      <SunMoon aria-hidden className="size-4.5" />
    </button>
  );
};
