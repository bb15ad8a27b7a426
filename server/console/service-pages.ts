import { LRUCache } from "lru-cache";
import type { ServicePage } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { type Filters, listServices } from "@/core/report/list";
import { memo } from "@/core/util/memo";

const pagesOf = memo((_: readonly Diagnosis[]) => new LRUCache<string, ServicePage>({ max: 32 }));

/** After a change every open tab asks for its page at once, so a page is kept until a service changes again. */
export function servicePage(diagnoses: readonly Diagnosis[], filters: Filters): ServicePage {
  const pages = pagesOf(diagnoses);
  const key = JSON.stringify(filters);
  const page = pages.get(key) ?? listServices(diagnoses, filters);
  pages.set(key, page);
  return page;
}
