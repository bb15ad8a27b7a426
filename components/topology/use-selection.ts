import { setUrlState, useUrlState } from "../data/use-url-state";

/** A node, or the two ends of an arrow. */
export interface Selection {
  node?: string;
  from?: string;
  to?: string;
}

export const selectionInUrl = ({ node = "", from = "", to = "" }: Selection) => ({ cluster: node, from, to });

export const select = (selection: Selection) => setUrlState(selectionInUrl(selection));

export function useSelection() {
  const [[node], [from], [to]] = [useUrlState("cluster"), useUrlState("from"), useUrlState("to")];
  const selection: Selection = node ? { node } : from && to ? { from, to } : {};
  const isSelected = (other: Selection) =>
    other.node === selection.node && other.from === selection.from && other.to === selection.to;
  return { selection, isSelected, select, toggle: (other: Selection) => select(isSelected(other) ? {} : other) };
}
