import type { FleetObject, Kind } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import type { ExpectedError } from "../expected-error";
import { scanDocuments } from "./documents";
import { type Fields, isFields, kindOf, readObject } from "./objects";
import { cachedFrom, noOrigin, noteOrigin, type Origin } from "./origin";
import { type Document, Source } from "./source";
import { tidy } from "./terminal-text";

/** What one command printed for one cluster: a list, or one object. */
export interface Listing {
  path: string;
  /** The file and line, for a message. */
  place: string;
  objects: FleetObject[];
  /** Kinds that have an object, or a typed list even if it is empty. */
  kinds: Set<Kind>;
  /** False for an object that was fetched by its name, which says nothing of its neighbours. */
  isList: boolean;
  /** Why the list may lack objects, if it may. */
  doubt?: string;
  origin: Origin;
}

export const objectsIn = (listings: Listing[]) => listings.flatMap(({ objects }) => objects);

export interface FileContent {
  listings: Listing[];
  /** Where a command gave an error or a table, and not objects. */
  failures: ExpectedError[];
  /** The first place with text that was not understood. */
  strayText?: string;
}

const isList = (value: Fields) => typeof value.kind === "string" && value.kind.endsWith("List");

/** kubectl writes keys in alphabetical order, so YAML that has lost one end still parses, but lacks a key. */
function checkWhole(source: Source, { start, end }: Pick<Document, "start" | "end">, value: Fields): void {
  const hasKind = value.kind !== undefined;
  if (!hasKind && (typeof value.apiVersion === "string" || "addressType" in value))
    throw source.problemAt(
      source.lastBefore(end),
      `the file is cut short: ${"items" in value ? "its list" : "an object"} has no kind`,
    );
  if (hasKind ? value.kind === "List" && !("items" in value) : isFields(value.metadata))
    throw source.problemAt(start, `the start of this ${hasKind ? "list" : "object"} is missing`);
}

function* itemsOf({ start, value, items }: Document): Document["items"] {
  yield* items;
  // A list in flow style has been parsed whole.
  const inline = isFields(value) ? value.items : value;
  if (Array.isArray(inline)) for (const item of inline) yield { value: item, start };
}

function listingsOf(source: Source, document: Document): Listing[] {
  const { start, value } = document;
  const head = isFields(value) ? value : undefined;
  if (head) checkWhole(source, document, head);
  const isMany = !head || isList(head);
  const implied = head && isMany ? kindOf(String(head.kind).slice(0, -"List".length), head.apiVersion) : undefined;
  const isOnePage = head && isFields(head.metadata) && Boolean(head.metadata.continue);
  const newListing = (): Listing => ({
    path: source.path,
    place: source.placeOf(start),
    objects: [],
    kinds: new Set(implied && [implied]),
    isList: isMany,
    doubt: isOnePage ? "this is only one page of a list" : undefined,
    origin: noOrigin(),
  });
  const byCluster = new Map<string | undefined, Listing>();
  const nested: Listing[] = [];
  for (const { value: item, start: at } of isMany ? itemsOf(document) : [document]) {
    if (isMany && (Array.isArray(item) || (isFields(item) && isList(item))))
      nested.push(...listingsOf(source, { start: at, end: at + 1, value: item, items: [] }));
    if (!isFields(item) || isList(item)) continue;
    // The items of a typed list have no kind.
    if (!head || head.kind === "List") checkWhole(source, { start: at, end: at + 1 }, item);
    const object = readObject(source, at, item, implied);
    if (!object) continue;
    const listing = getOrCreate(byCluster, cachedFrom(item), newListing);
    listing.objects.push(object);
    listing.kinds.add(object.kind);
    noteOrigin(listing.origin, item);
  }
  return [...(implied && byCluster.size === 0 ? [newListing()] : byCluster.values()), ...nested];
}

/** Reads the objects in a file's text. Kinds that Fairlead does not read are skipped. */
export function readListings(path: string, text: string): FileContent {
  const source = new Source(path, tidy(text));
  const byStart = new Map<number, Listing[]>();
  const { interrupted, failures, strayTextAt } = scanDocuments(source, (document) => {
    const listings = listingsOf(source, document);
    if (listings.length > 0) byStart.set(document.start, listings);
  });
  for (const listing of [...interrupted].flatMap((start) => byStart.get(start) ?? []))
    if (listing.isList) listing.doubt = "an error follows this list, so it may lack objects";
  return {
    listings: [...byStart.values()].flat(),
    failures,
    strayText: strayTextAt === undefined ? undefined : source.placeOf(strayTextAt),
  };
}
