import type { BatchAction } from "@/core/change/batch";
import type { SyncControl } from "../sync/control";
import { Batch, type Powers } from "./batch";
import type { Changes } from "./changes";

/** All that makes changes. It is built by `serve`, as the pages cannot import code that logs. */
export const writingWith = (sync: SyncControl, changes: Changes) => ({
  sync,
  changes,
  batch: (action: BatchAction, powers: Powers) => new Batch(action, { sync, changes }, powers),
});

export type Writing = ReturnType<typeof writingWith>;
