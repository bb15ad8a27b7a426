import type { SearchResult } from "@/core/api/types";
import { search } from "@/core/report/search";
import { LIST_CLUSTERS } from "../access/rights";
import type { View } from "./view";

export async function searchFleet(view: View, text: string): Promise<SearchResult> {
  const clusters = (await view.rights.may(LIST_CLUSTERS)) ? view.console.fleet.members() : [];
  return { hits: search(await view.diagnoses(), clusters, text) };
}
