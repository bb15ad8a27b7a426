import { LRUCache } from "lru-cache";
import type { ProblemPage } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { memo } from "@/core/util/memo";

/** A Lease can lapse with no change to any service, so an answer is kept only this long. */
const KEPT_MS = 500;

/**
 * Every open tab polls for the problems. Users who see the same diagnoses share an answer, and a change to any service
 * makes a new list of diagnoses.
 */
export const recentProblems = memo(
  (_: readonly Diagnosis[]) => new LRUCache<string, Omit<ProblemPage, "scope">>({ max: 16, ttl: KEPT_MS }),
);
