"use client";

import { createContext, type ReactNode, use } from "react";
import { ENGLISH, type Language } from "@/core/language/format";
import { type Literal, msg, type Text, type Values, word } from "@/core/language/text";

interface Languages {
  /** The reader's, whose catalogue is the only one that the browser gets. */
  language: Language;
  choices: Pick<Language, "tag" | "name">[];
}

const LanguageContext = createContext<Languages>({ language: ENGLISH, choices: [ENGLISH] });

export const LanguageProvider = ({ children, ...languages }: Languages & { children: ReactNode }) => (
  <LanguageContext value={languages}>{children}</LanguageContext>
);

export const useLanguages = () => use(LanguageContext);

/** `t("Close")` is `msg` in the reader's language. `t.of(text)` is for a message made elsewhere, or for plain text. */
export function useT() {
  const { language } = useLanguages();
  const of = (text: Text | undefined) => word(text, language);
  const t = <English extends string>(english: Literal<English>, values?: Values) => of(msg(english, values));
  return Object.assign(t, { of });
}
