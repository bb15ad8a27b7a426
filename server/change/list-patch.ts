import { isPlainObject, mapValues, omitBy } from "es-toolkit";

/**
 * A merge patch replaces a list as a whole, and the cache holds only some fields of its items. So where the patch gives
 * items by their indexes, the list is completed from the object as the apiserver has it.
 */
export function withWholeLists(patch: unknown, current: unknown): unknown {
  if (!isPlainObject(patch)) return patch;
  if (Array.isArray(current))
    return current.map((item, index) => omitBy({ ...item, ...patch[index] }, (value) => value === null));
  return mapValues(patch, (value, key) => withWholeLists(value, isPlainObject(current) ? current[key] : undefined));
}
