"use client";

import { createContext, type ReactNode, use } from "react";
import { ENGLISH, type Language, msg, type Part, type Text, word } from "@/core/language/text";

const LanguageContext = createContext(ENGLISH);

export const LanguageProvider = ({ language, children }: { language: Language; children: ReactNode }) => (
  <LanguageContext value={language}>{children}</LanguageContext>
);

export const useLanguage = () => use(LanguageContext);

/** Words a message in the reader's language. It takes one, or serves as the tag that makes one. */
export function useT() {
  const language = useLanguage();
  return (text: Text | TemplateStringsArray, ...parts: Part[]) =>
    word(typeof text === "object" && "raw" in text ? msg(text, ...parts) : text, language);
}
