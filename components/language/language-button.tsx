import { Languages } from "lucide-react";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { rememberChoice } from "../ui/remember-choice";
import { useLanguage } from "./use-t";

/** The other language is offered in its own words, for a reader who cannot read this one. */
const OTHER = {
  en: { tag: "zh-CN", name: "简体中文（由模型翻译）" },
  "zh-CN": { tag: "en", name: "English" },
};

export function LanguageButton() {
  const { tag, name } = useLanguage().tag === "en" ? OTHER.en : OTHER["zh-CN"];
  const choose = () => {
    rememberChoice(LANGUAGE_COOKIE, tag);
    location.reload();
  };
  return (
    <button
      type="button"
      lang={tag}
      aria-label={name}
      title={name}
      onClick={choose}
      className="rounded-lg p-1.5 text-muted hover:bg-well"
    >
      <Languages aria-hidden className="size-4.5" />
    </button>
  );
}
