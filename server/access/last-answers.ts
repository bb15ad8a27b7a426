import { LRUCache } from "lru-cache";
import type { Attributes } from "../kube/access-review";

export const MAX_VIEWERS = 2000;
export const MAX_ANSWERS_PER_VIEWER = 10_000;

interface Answer {
  allowed: boolean;
  at: number;
}

const questionOf = ({ verb, group, resource, subresource, namespace, name }: Attributes) =>
  JSON.stringify([verb, group, resource, subresource, namespace, name]);

/** A right to every object of a kind, or in every namespace, includes the right to one. */
const widerThan = (attributes: Attributes): Attributes[] => [
  { ...attributes, name: undefined },
  { ...attributes, name: undefined, namespace: undefined },
];

/** The control plane's latest answer to each review, for an outage in which it can give none. */
export class LastAnswers {
  private readonly viewers: LRUCache<string, Map<string, Answer>>;

  constructor(keepMs: number) {
    this.viewers = new LRUCache({ max: MAX_VIEWERS, ttl: keepMs, ttlAutopurge: true });
  }

  /** `freshMs` is how long an answer is trusted while the control plane is up. */
  note(viewer: string, attributes: Attributes, allowed: boolean, freshMs: number): void {
    const known = this.viewers.get(viewer);
    const answers = known && known.size < MAX_ANSWERS_PER_VIEWER ? known : new Map<string, Answer>();
    const [question, at] = [questionOf(attributes), Date.now()];
    // Rights come in roles, so with one that is lost others may have gone that have not been asked about since.
    if (!allowed && answers.get(question)?.allowed)
      for (const [each, answer] of answers) if (answer.allowed && answer.at < at - freshMs) answers.delete(each);
    this.viewers.set(viewer, answers.set(question, { allowed, at }));
  }

  forget = (viewer: string) => void this.viewers.delete(viewer);

  /** Undefined unless an answer that was given since `from` tells. */
  recall(viewer: string, attributes: Attributes, from: number): boolean | undefined {
    const answerTo = (asked: Attributes) => {
      const answer = this.viewers.get(viewer)?.get(questionOf(asked));
      return answer && answer.at >= from ? answer : undefined;
    };
    const exact = answerTo(attributes);
    const included = widerThan(attributes)
      .map(answerTo)
      .some((wider) => wider?.allowed && wider.at > (exact?.at ?? 0));
    return included || exact?.allowed;
  }
}
