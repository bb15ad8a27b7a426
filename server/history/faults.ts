import { existsSync, renameSync } from "node:fs";
import { messageOf } from "../expected-error";

/** Why the file could not be used. `detail` is the system's own message, or where a damaged file has gone. */
export interface Fault {
  kind: "locked" | "full" | "unwritable" | "newer" | "damaged";
  detail: string;
}

export type Outcome<T> = { value: T; fault?: undefined } | { value?: undefined; fault: Fault };

/** Keeps a damaged file, and its journal, under another name. */
export function setAside(path: string, cause: string): Fault {
  const aside = `${path}.damaged-${Date.now()}`;
  try {
    if (existsSync(`${path}-journal`)) renameSync(`${path}-journal`, `${aside}-journal`);
    renameSync(path, aside);
    return { kind: "damaged", detail: aside };
  } catch (error) {
    return { kind: "unwritable", detail: `it is damaged (${cause}), and cannot be set aside: ${messageOf(error)}` };
  }
}
