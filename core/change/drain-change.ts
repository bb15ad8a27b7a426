import type { DrainChange } from "./types";

/** It stands apart so that pages do not load the schemas for it. */
export const isDrainChange = (change: { type: string }): change is DrainChange =>
  change.type === "drain" || change.type === "restore";
