import type { SearchResult } from "@/core/api/types";
import { search } from "@/core/search/hits";
import { LIST_CLUSTERS } from "../access/rights";
import { LANGUAGES } from "../language/languages";
import type { View } from "./view";

export async function searchFleet(view: View, text: string): Promise<SearchResult> {
  const { fleet, isListing } = view.console;
  const [diagnoses, scope, seesClusters] = await Promise.all([
    view.diagnoses(),
    view.scope(),
    view.rights.may(LIST_CLUSTERS),
  ]);
  const loading = isListing();
  return search(diagnoses, seesClusters ? fleet.members() : [], text, { scope, loading, languages: LANGUAGES });
}
