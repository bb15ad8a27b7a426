import { LRUCache } from "lru-cache";
import type { ServicePage } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { type Filters, listServices } from "@/core/report/list";
import type { Limits } from "@/core/search/no-match";
import { memo } from "@/core/util/memo";
import { LANGUAGES } from "../language/languages";

const pagesOf = memo((_: readonly Diagnosis[]) => new LRUCache<string, ServicePage>({ max: 32 }));

/** After a change every open tab asks for its page at once, so a page is kept until a service changes again. */
export function servicePage(diagnoses: readonly Diagnosis[], filters: Filters, limits: Limits): ServicePage {
  const pages = pagesOf(diagnoses);
  const key = JSON.stringify([filters, limits]);
  const page = pages.get(key) ?? listServices(diagnoses, filters, { ...limits, languages: LANGUAGES });
  pages.set(key, page);
  return page;
}
