// Clients ask for these two answers most, and putting their messages into a language is most of the work. A diagnosis
// and its summary stay the same objects until the service changes, so the results are kept for as long as those live.
import type { ServiceSummary } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import type { Language } from "@/core/language/format";
import { inLanguage, toJson } from "@/core/language/text";
import { getOrCreate } from "@/core/util/collections";
import { memo } from "@/core/util/memo";
import type { View } from "../console/view";
import { respond } from "./responses";

const translated = memo((summary: ServiceSummary) => memo((language: Language) => inLanguage(summary, language)));

export function servicePageResponse({ services, ...rest }: Awaited<ReturnType<View["services"]>>, language: Language) {
  const page = { services: services.map((summary) => translated(summary)(language)), ...rest };
  return respond("application/json", JSON.stringify(page));
}

/** The bodies are kept as bytes, which lie outside the heap, so the garbage collector does not have to scan them. */
const bodiesOf = memo((_: Diagnosis) => new Map<string, Uint8Array<ArrayBuffer>>());

/** Users share a body only if they see the same diagnosis, in the same language, with the same personal fields. */
export function serviceResponse(
  { seen, personal, report }: Awaited<ReturnType<View["serviceParts"]>>,
  language: Language,
) {
  const key = toJson([language.tag, personal], language);
  const body = getOrCreate(bodiesOf(seen), key, () => new TextEncoder().encode(toJson(report(), language)));
  return respond("application/json", body);
}
