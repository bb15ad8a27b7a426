import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { msg } from "@/core/language/text";
import { getOrCreate } from "@/core/util/collections";
import type { Viewer } from "../auth/viewer";
import { ExpectedError, isExpected, statusOf, textOf } from "../expected-error";
import { type Attributes, isAllowed } from "../kube/access-review";

/** A revoked right stops working within a minute, including the time that a review takes. */
const FRESH_MS = 50_000;
const MAX_VIEWERS = 2000;
const MAX_ANSWERS_PER_VIEWER = 10_000;

/** The control plane's recent answers about each viewer's rights. A review that failed is not remembered. */
export class Reviews {
  private readonly viewers: LRUCache<string, { limit: LimitFunction; answers: Map<string, Promise<boolean>> }>;

  constructor(now = () => performance.now()) {
    this.viewers = new LRUCache({
      max: MAX_VIEWERS,
      ttl: FRESH_MS,
      ttlAutopurge: true,
      ttlResolution: 0,
      perf: { now },
    });
  }

  allowed({ key, hub }: Viewer, attributes: Attributes): Promise<boolean> {
    const { answers, limit } = this.of(key);
    const question = JSON.stringify(attributes);
    return getOrCreate(answers, question, () =>
      limit(() => isAllowed(hub, attributes)).catch((error) => {
        answers.delete(question);
        if (!isExpected(error)) throw error;
        throw new ExpectedError(msg("Your rights cannot be checked. {reason}", { reason: textOf(error) }), {
          status: statusOf(error) === 401 ? 401 : 503,
          nextStep: error.details.nextStep,
          cause: error,
        });
      }),
    );
  }

  private of(key: string) {
    const known = this.viewers.get(key);
    if (known && known.answers.size < MAX_ANSWERS_PER_VIEWER) return known;
    const fresh = { limit: pLimit(16), answers: new Map<string, Promise<boolean>>() };
    this.viewers.set(key, fresh);
    return fresh;
  }
}
