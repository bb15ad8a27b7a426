import { join } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { parseSpan } from "@/core/util/time";
import type { Routes } from "../fleet/routes";
import type { JournalSettings } from "../history/journal";
import { type StateFlags, stateFrom } from "./state-option";

const DEFAULT_RETENTION_MS = 30 * 86_400_000;
const MAX_BYTES = 256 * 2 ** 20;

/** The build puts it beside the command. `npm run dev` runs this file from the source. */
const BUNDLE = new URL(import.meta.url.endsWith(".ts") ? "../../dist/history.js" : "history.js", import.meta.url);

export interface HistoryFlags extends StateFlags {
  historyRetention?: number;
}

/** A bare number is refused, because taking days for seconds would delete the history. */
function parseRetention(text: string): number {
  const ms = parseSpan(text);
  if (!ms) throw new InvalidArgumentError("Give a time above 0 with its unit, such as 30d, 12h or 90m.");
  return ms;
}

export const retentionOption = () =>
  new Option("--history-retention <time>", "how long the history is kept, as far as 256 MiB allow")
    .argParser(parseRetention)
    .default(DEFAULT_RETENTION_MS, "30d");

export function historyFrom(flags: HistoryFlags, routes: Routes): JournalSettings {
  const { folder, warn } = stateFrom(flags, routes);
  const retentionMs = flags.historyRetention ?? DEFAULT_RETENTION_MS;
  return { bundle: BUNDLE, path: join(folder, "history.db"), retentionMs, maxBytes: MAX_BYTES, warn };
}
