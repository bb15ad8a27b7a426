import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { msg } from "@/core/language/text";
import { getOrCreate } from "@/core/util/collections";
import type { Viewer } from "../auth/viewer";
import { ExpectedError, isExpected, statusOf, textOf } from "../expected-error";
import { type Attributes, isAllowed } from "../kube/access-review";
import { type LastAnswers, MAX_ANSWERS_PER_VIEWER, MAX_VIEWERS } from "./last-answers";

/** A revoked right stops working within a minute, including the time that a review takes. */
const FRESH_MS = 50_000;

/** The control plane's recent answers about each viewer's rights. A review that failed is not remembered. */
export class Reviews {
  private readonly viewers: LRUCache<string, { limit: LimitFunction; answers: Map<string, Promise<boolean>> }>;

  constructor(
    now = () => performance.now(),
    private readonly last?: LastAnswers,
  ) {
    this.viewers = new LRUCache({
      max: MAX_VIEWERS,
      ttl: FRESH_MS,
      ttlAutopurge: true,
      ttlResolution: 0,
      perf: { now },
    });
  }

  /** Undefined in an outage, for a right that the control plane was not asked about before it. */
  async allowed({ key, hub, remembered }: Viewer, attributes: Attributes): Promise<boolean | undefined> {
    if (remembered) return this.last?.recall(key, attributes, remembered.answersFrom);
    const { answers, limit } = this.of(key);
    const question = JSON.stringify(attributes);
    const review = async () => {
      const allowed = await isAllowed(hub, attributes);
      this.last?.note(key, attributes, allowed, FRESH_MS);
      return allowed;
    };
    return getOrCreate(answers, question, () =>
      limit(review).catch((error) => {
        answers.delete(question);
        if (!isExpected(error)) throw error;
        if (statusOf(error) === 401 || statusOf(error) === 403) this.last?.forget(key);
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
