import Negotiator from "negotiator";
import { ENGLISH, type Language } from "@/core/language/format";
import { readCatalogues } from "./catalogues";

// The command reads the catalogues before it starts Next.js, whose own copy of this module is not next to them.
const KEY = Symbol.for("fairlead.languages");
const shared = globalThis as { [KEY]?: Language[] };
shared[KEY] ??= [ENGLISH, ...readCatalogues()];

export const LANGUAGES = shared[KEY];

/** The language that a tag, or an Accept-Language header, asks for first. `zh-TW` gets `zh-CN` if it has no catalogue. */
export function languageFor(accepted: string | null | undefined, languages = LANGUAGES): Language {
  const offers = [
    ...languages.map((language) => ({ tag: language.tag, language })),
    ...languages.map((language) => ({ tag: language.tag.replace(/-.*/, ""), language })),
  ];
  const negotiator = new Negotiator({ headers: { "accept-language": accepted ?? "" } });
  const chosen = negotiator.language(offers.map(({ tag }) => tag));
  return offers.find(({ tag }) => tag === chosen)?.language ?? ENGLISH;
}

/** The reader's choice, or else their browser's. A program, which sends a bearer token, gets English unless it sets the cookie. */
export const readersLanguage = (chosen: string | undefined, isProgram: boolean, accepted: string | null | undefined) =>
  languageFor(chosen ?? (isProgram ? "en" : accepted));
