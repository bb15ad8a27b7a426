import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Language } from "@/core/language/format";

/** The build copies this folder next to the bundle, so the same path holds in the source and in dist/. */
export const CATALOGUES = join(dirname(fileURLToPath(import.meta.url)), "catalogues");

/** One language for each file, whose name is the language's tag. */
export const readCatalogues = (folder = CATALOGUES): Language[] =>
  readdirSync(/* turbopackIgnore: true */ folder)
    .filter((file) => file.endsWith(".json"))
    .sort()
    .map((file) => {
      try {
        const [tag] = Intl.getCanonicalLocales(basename(file, ".json"));
        return { ...JSON.parse(readFileSync(join(/* turbopackIgnore: true */ folder, file), "utf8")), tag };
      } catch (cause) {
        throw new Error(`${file} must be JSON, and be named after a language tag such as pt-BR: ${cause}`, { cause });
      }
    });
