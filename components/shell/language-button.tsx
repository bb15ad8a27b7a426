import { Languages } from "lucide-react";
import { useId } from "react";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { useLanguages, useT } from "../language/use-t";
import { rememberChoice } from "../ui/remember-choice";

function choose(tag: string): void {
  rememberChoice(LANGUAGE_COOKIE, tag);
  location.reload();
}

/** Each language is named in its own words, for a reader who cannot read this one. */
export function LanguageButton() {
  const t = useT();
  const menu = useId();
  const { language, choices } = useLanguages();
  return (
    <>
      <button
        type="button"
        popoverTarget={menu}
        aria-label={t("Language")}
        title={t("Language")}
        className="rounded-lg p-1.5 text-muted hover:bg-well"
      >
        <Languages aria-hidden className="size-4.5" />
      </button>
      {/* It opens under the button, or in the middle of the window where the browser cannot anchor it. */}
      <div
        id={menu}
        popover="auto"
        className="m-auto rounded-xl border border-line bg-card p-1.5 text-ink shadow-2xl [position-area:bottom] supports-[position-area:bottom]:m-1"
      >
        {choices.map(({ tag, name }) => (
          <button
            key={tag}
            type="button"
            lang={tag}
            aria-current={tag === language.tag}
            onClick={() => choose(tag)}
            className="block w-full rounded-lg px-2.5 py-2 text-left hover:bg-well aria-[current=true]:font-semibold"
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
