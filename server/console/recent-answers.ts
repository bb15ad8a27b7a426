import { LRUCache } from "lru-cache";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { memo } from "@/core/util/memo";

/** A Lease can lapse with no change to any service, so an answer is kept only this long. */
const KEPT_MS = 500;

const answersFrom = memo((_: readonly Diagnosis[]) => new LRUCache<string, object>({ max: 16, ttl: KEPT_MS }));

/**
 * Every open tab polls for the problems and the topology. Users who see the same diagnoses share an answer, and a
 * change to any service makes a new list of diagnoses. `question` must hold all else that the answer depends on.
 */
export async function recentAnswer<T extends object>(
  diagnoses: readonly Diagnosis[],
  question: unknown[],
  answer: () => Promise<T>,
): Promise<T> {
  const [answers, key] = [answersFrom(diagnoses), JSON.stringify(question)];
  const kept = answers.get(key);
  if (kept) return kept as T;
  const fresh = await answer();
  answers.set(key, fresh);
  return fresh;
}
