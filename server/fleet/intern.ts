/** A source, its Works and its copies arrive close together, so a value is remembered for this long to twice as long. */
const GENERATION_MS = 60_000;

let recent = new Map<number | string, unknown>();
let older = new Map<number | string, unknown>();
let ageing: NodeJS.Timeout | undefined;

function age(): void {
  [older, recent] = [recent, new Map()];
  ageing = older.size > 0 ? ageing?.refresh() : undefined;
}

const mix = (hash: number, next: number) => (Math.imul(hash, 31) + next) & 0x3fffffff;

/** A list is judged by its length and its first item, as reading all of it would take as long as comparing it. */
function fingerprint(value: unknown, hash: number): number {
  let mixed = hash;
  if (typeof value === "string") for (let at = 0; at < value.length; at++) mixed = mix(mixed, value.charCodeAt(at));
  else if (Array.isArray(value)) mixed = fingerprint(value[0], mix(mixed, value.length));
  else if (typeof value === "object")
    for (const key in value) mixed = fingerprint((value as Record<string, unknown>)[key], mix(mixed, key.length));
  else mixed = mix(mixed, Number(value) | 0);
  return mixed;
}

/** For what came from JSON. es-toolkit's `isEqual` tests for many more types, and would double the time of a load. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!isSame(a[at], b[at])) return false;
    return true;
  }
  const keys = Object.keys(b);
  let at = 0;
  for (const key in a)
    if (key !== keys[at++] || !isSame((a as Record<string, unknown>)[key], (b as Record<string, unknown>)[key]))
      return false;
  return at === keys.length;
}

/** Returns an equal value that was seen lately, if there is one, to save memory. The result must never be changed. */
export function intern<T>(value: T): T {
  const key = typeof value === "string" ? value : fingerprint(value, 0);
  const known = recent.get(key);
  if (known !== undefined && isSame(known, value)) return known as T;
  const former = older.get(key);
  const kept = former !== undefined && isSame(former, value) ? (former as T) : value;
  recent.set(key, kept);
  ageing ??= setTimeout(age, GENERATION_MS).unref();
  return kept;
}
