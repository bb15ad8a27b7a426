import { getOrCreate, groupBy } from "@/core/util/collections";
import type { Held } from "./objects";

/** The terms of a label selector, in the three forms that Fairlead sends. One without values asks only for the key. */
const termsOf = (selector: string) =>
  [...selector.matchAll(/([^,=\s]+)(?:=([^,]+)| in \(([^)]+)\))?/g)].map(([, key = "", one, many]) => ({
    key,
    values: (one ?? many)?.split(","),
  }));

/** Answers list requests from the objects of a generated fleet. A key is a cluster and a kind. */
export class Lists {
  private readonly held: Map<string, Held[]>;
  private readonly indexes = new Map<string, Map<string | undefined, Held[]>>();
  private readonly selections = new Map<string, Held[]>();

  constructor(objects: Iterable<Held>) {
    this.held = groupBy(objects, ({ cluster, kind }) => `${cluster} ${kind}`);
  }

  select(key: string, namespace: string | undefined, query: URLSearchParams): Held[] {
    const name = query.get("fieldSelector")?.replace("metadata.name=", "");
    const terms = termsOf(query.get("labelSelector") ?? "");
    const found = name
      ? this.having(key, "name", name)
      : terms.length > 0
        ? getOrCreate(this.selections, `${key} ${JSON.stringify(terms)}`, () => this.labelled(key, terms))
        : (this.held.get(key) ?? []);
    return namespace ? found.filter((each) => each.namespace === namespace) : found;
  }

  /** If the selector has values, only the objects of the services that they name are made, to look at their labels. */
  private labelled(key: string, terms: ReturnType<typeof termsOf>): Held[] {
    const named = terms.flatMap(({ values = [] }) => values);
    const candidates =
      named.length > 0 ? named.flatMap((value) => this.having(key, "service", value)) : (this.held.get(key) ?? []);
    return candidates.filter(({ make }) => {
      const { labels = {} } = make().metadata;
      return terms.every((term) => term.values?.includes(labels[term.key]) ?? term.key in labels);
    });
  }

  private having(key: string, field: "name" | "service", value: string): Held[] {
    const index = getOrCreate(this.indexes, `${key} ${field}`, () =>
      groupBy(this.held.get(key) ?? [], (each) => each[field]),
    );
    return index.get(value) ?? [];
  }
}
