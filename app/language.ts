import { cookies, headers } from "next/headers";
import { LANGUAGE_COOKIE } from "@/core/language/cookie";
import { inLanguage, type Text } from "@/core/language/text";
import { readersLanguage } from "@/server/language/languages";

export async function requestLanguage() {
  const [jar, sent] = await Promise.all([cookies(), headers()]);
  return readersLanguage(jar.get(LANGUAGE_COOKIE)?.value, sent.has("authorization"), sent.get("accept-language"));
}

export const worded = async <T>(value: T) => inLanguage(value, await requestLanguage());

/** A page's `generateMetadata`. */
export const titled = (title: Text) => () => worded({ title });
