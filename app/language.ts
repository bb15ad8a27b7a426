import { cookies, headers } from "next/headers";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { languageFor } from "@/core/language/languages";
import { inLanguage, type Text } from "@/core/language/text";

/** The reader's choice, or else their browser's. A program, which sends a bearer token, gets English unless it sets the cookie. */
export async function requestLanguage() {
  const [jar, sent] = await Promise.all([cookies(), headers()]);
  return languageFor(
    jar.get(LANGUAGE_COOKIE)?.value ?? (sent.has("authorization") ? "en" : sent.get("accept-language")),
  );
}

export const worded = async <T>(value: T) => inLanguage(value, await requestLanguage());

/** A page's `generateMetadata`. */
export const titled = (title: Text) => () => worded({ title });
