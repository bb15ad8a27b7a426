import { messageOf } from "../expected-error";
import { ensureMemoryForItems, ensureMemoryToParse, MAX_NESTING } from "./limits";
import type { Document, Source, Span } from "./source";

export const startsJson = (line: string) => /^\s*(\{\s*("|\}|$)|\[\s*([[{]|\]\s*$|$))/.test(line);

/** Finds the end of the value at `start`, and the objects that are its items. It checks the depth before any is built. */
function outline(source: Source, start: number): { end: number; items: Span[] } {
  const { text } = source;
  const tokens = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[\]{}]/g;
  tokens.lastIndex = start;
  const items: Span[] = [];
  let [depth, itemStart, previous] = [0, 0, ""];
  let itemDepth: number | undefined;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index } = match;
    if (token === "{" || token === "[") {
      if (depth === itemDepth) itemStart = index;
      if (token === "[" && (depth === 0 || (depth === 1 && previous === '"items"'))) itemDepth = depth + 1;
      if (++depth > MAX_NESTING) throw source.problemAt(index, `it is nested more than ${MAX_NESTING} levels deep`);
    } else if (token === "}" || token === "]") {
      if (depth === itemDepth) itemDepth = undefined;
      if (--depth === 0) return { end: index + 1, items };
      if (depth === itemDepth) ensureMemoryForItems(source.path, items.push({ start: itemStart, end: index + 1 }));
    }
    previous = token;
  }
  throw source.problemAt(source.lastBefore(text.length), "the file is cut short, in the middle of its JSON");
}

function parse(source: Source, json: string, offsetOf: (position: number) => number): unknown {
  ensureMemoryToParse(source.path, json);
  try {
    return JSON.parse(json);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const reason = messageOf(error).replace(/ in JSON.*|, (\.\.\.)?".*/s, "");
    throw source.problemAt(offsetOf(position), `this is not valid JSON (${reason})`);
  }
}

function* parseItems(source: Source, items: Span[]) {
  for (const [index, { start, end }] of items.entries()) {
    const previous = items[index - 1];
    if (previous && source.text.slice(previous.end, start).trim() !== ",")
      throw source.problemAt(previous.end, "this is not valid JSON (a comma, and nothing else, must follow an item)");
    yield { start, value: parse(source, source.text.slice(start, end), (position) => start + position) };
  }
}

export function readJsonDocument(source: Source, start: number): Document {
  const { end, items } = outline(source, start);
  const before = source.text.slice(start, items[0]?.start ?? end);
  const afterStart = items.at(-1)?.end ?? end;
  const value = parse(source, before + source.text.slice(afterStart, end), (position) =>
    position < before.length ? start + position : afterStart + position - before.length,
  );
  return { start, end, value, items: parseItems(source, items) };
}
