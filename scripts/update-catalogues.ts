// Gives each catalogue an empty entry for each new message, and drops the entries that the source no longer has.
// With a language tag as its argument, it also starts the catalogue of that language.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUES, readCatalogues } from "@/server/language/catalogues";
import { findMessages } from "./messages";

const keys = [...new Set(findMessages().map(({ key }) => key))].sort();
const languages = readCatalogues();
for (const tag of Intl.getCanonicalLocales(process.argv.slice(2))) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  if (!languages.some((language) => language.tag === tag)) languages.push({ tag, name, messages: {} });
}
for (const { tag, messages: known, ...settings } of languages) {
  const messages = Object.fromEntries(keys.map((key) => [key, known[key] ?? ""]));
  writeFileSync(join(CATALOGUES, `${tag}.json`), `${JSON.stringify({ ...settings, messages }, null, 2)}\n`);
  console.log(`${tag}.json: ${keys.filter((key) => !messages[key]).length} of ${keys.length} messages to translate`);
}
