import { getOrCreate, groupBy } from "@/core/util/collections";
import type { Held } from "./objects";

/** The terms of a label selector, in the two forms that Fairlead sends. */
const termsOf = (selector: string) =>
  [...selector.matchAll(/([^,=\s]+)(?:=([^,]+)| in \(([^)]+)\))/g)].map(([, key = "", one, many = ""]) => ({
    key,
    values: (one ?? many).split(","),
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

  /** Only the objects of a service that the selector names are made, to look at their labels. */
  private labelled(key: string, terms: ReturnType<typeof termsOf>): Held[] {
    return terms
      .flatMap(({ values }) => values)
      .flatMap((value) => this.having(key, "service", value))
      .filter(({ make }) => {
        const { labels = {} } = make().metadata;
        return terms.every((term) => term.values.includes(labels[term.key]));
      });
  }

  private having(key: string, field: "name" | "service", value: string): Held[] {
    const index = getOrCreate(this.indexes, `${key} ${field}`, () =>
      groupBy(this.held.get(key) ?? [], (each) => each[field]),
    );
    return index.get(value) ?? [];
  }
}
