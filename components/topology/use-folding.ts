import type { Topology } from "@/core/api/types";
import { foldOf } from "@/core/topology/folding";
import { setUrlState } from "../data/use-url-state";
import { type Selection, selectionInUrl } from "./use-selection";

export function useFolding({ regions }: Pick<Topology, "regions">) {
  /** The nodes change, so the picture is fitted again, and what was selected may be gone. */
  function setFolded(names: string[], folded: boolean, selection: Selection = {}) {
    const wanted = regions.filter((region) => (names.includes(region.name) ? folded : region.folded));
    setUrlState({ fold: foldOf(wanted.map(({ name }) => name)), at: "", ...selectionInUrl(selection) });
  }
  return { setFolded };
}
