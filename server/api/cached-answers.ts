// Clients ask for these answers most, and wording and encoding them is most of the work. A diagnosis, its summary
// and a page of summaries stay the same objects until a service changes, so the results are kept as long as those live.
import type { ServiceSummary } from "@/core/api/types";
import type { Language } from "@/core/language/format";
import { inLanguage, toJson } from "@/core/language/text";
import { getOrCreate } from "@/core/util/collections";
import { memo } from "@/core/util/memo";
import type { View } from "../console/view";
import { respond } from "./responses";

/** The bodies are kept as bytes, which lie outside the heap, so the garbage collector does not have to scan them. */
const bodiesOf = memo((_: object) => new Map<string, Uint8Array<ArrayBuffer>>());

/** Requests share a body only if it is made from the same object, in the same language, with the same `rest`. */
function cachedJson(source: object, rest: object, language: Language, write: () => string): Response {
  const key = toJson([language.tag, rest], language);
  return respond(
    "application/json",
    getOrCreate(bodiesOf(source), key, () => new TextEncoder().encode(write())),
  );
}

const translated = memo((summary: ServiceSummary) => memo((language: Language) => inLanguage(summary, language)));

/** Each page has a list of services of its own, so that list stands for all that was worked out with it. */
export const servicePageResponse = ({ services, ...rest }: Awaited<ReturnType<View["services"]>>, language: Language) =>
  cachedJson(services, { loading: rest.loading, stale: rest.stale }, language, () =>
    JSON.stringify({
      services: services.map((summary) => translated(summary)(language)),
      ...inLanguage(rest, language),
    }),
  );

export const serviceResponse = (
  { seen, personal, report }: Awaited<ReturnType<View["serviceParts"]>>,
  language: Language,
) => cachedJson(seen, personal, language, () => toJson(report(), language));

/** For an answer that many requests share. */
export const sharedResponse = (answer: object, language: Language) =>
  cachedJson(answer, {}, language, () => toJson(answer, language));
