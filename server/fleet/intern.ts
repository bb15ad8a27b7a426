import { hash } from "node:crypto";

const pool = new Map<string, WeakRef<object>>();
const collected = new FinalizationRegistry<string>((key) => {
  if (!pool.get(key)?.deref()) pool.delete(key);
});

const MAX_KEY_LENGTH = 100;

/** Returns one shared instance for all equal values, to save memory. The result must never be changed. */
export function intern<T extends object>(value: T): T {
  const json = JSON.stringify(value);
  const key = json.length > MAX_KEY_LENGTH ? hash("sha256", json, "base64") : json;
  const known = pool.get(key)?.deref();
  if (known) return known as T;
  pool.set(key, new WeakRef(value));
  collected.register(value, key);
  return value;
}
