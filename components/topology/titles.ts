import type { Topology } from "@/core/api/types";
import type { Worded } from "@/core/language/text";

/** Gives the title of a node by its id. */
export function titlesIn({ nodes }: Worded<Topology>) {
  const titles = new Map(nodes.map(({ id, title }) => [id, title]));
  return (id: string) => titles.get(id) ?? id;
}
