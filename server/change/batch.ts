import pLimit from "p-limit";
import type { BatchAction, BatchPreview, BatchResult, Consent } from "@/core/change/batch";
import { CHANGED_SINCE, previewItem, resultOfCommit, resultOfSync } from "@/core/change/batch-results";
import { isDrainChange } from "@/core/change/drain-change";
import type { ChangeRequest, DrainChange } from "@/core/change/types";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { hasError } from "@/core/form/proposal";
import { msg } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { getOrCreate } from "@/core/util/collections";
import type { SyncControl } from "../sync/control";
import type { Author } from "./author";
import type { Changes, Dispatch } from "./changes";
import { Follower, type Sighting } from "./follow";
import { reasonFor } from "./reason";
import { type Examined, signatureOf } from "./review";

const AT_ONCE = 8;

/** What the user's rights allow. Each throws where they do not. */
export interface Powers {
  authorOf(request: ChangeRequest): Promise<Author>;
  syncable(id: ServiceId): Promise<unknown>;
  sightDrain(change: DrainChange, id: ServiceId): Promise<Sighting>;
}

const syncIntent = (sync: boolean) => (sync ? "sync" : "stop");

/**
 * One action on many services. Each gets the review and the commit of a single change, and a promise of its own that
 * never rejects, so that none waits for another's result.
 */
export class Batch {
  private readonly paced = pLimit(AT_ONCE);

  constructor(
    private readonly action: BatchAction,
    private readonly writer: { changes: Changes; sync: SyncControl },
    private readonly powers: Powers,
  ) {}

  review = (ids: ServiceId[]): Promise<BatchPreview>[] =>
    ids.map((id) =>
      this.paced(() => this.preview(id)).catch((error) => ({
        id,
        skipped: reasonFor(`reviewing ${serviceKey(id)}`, error),
        needless: false,
      })),
    );

  /** `patienceMs` is how long a drain or a restore is awaited while no service takes effect. */
  commit(consents: Consent[], patienceMs?: number): Promise<BatchResult>[] {
    const follower = new Follower(patienceMs);
    const approvals = consents.map((consent) => ({ consent, approval: this.paced(() => this.approve(consent)) }));
    // Services may share a write, such as that of a CRD's policy. So all are approved before the first is made.
    const allApproved = Promise.allSettled(approvals.map(({ approval }) => approval));
    const writes = new Map<string, Promise<unknown>>();
    const once: Dispatch = (operation, write) => getOrCreate(writes, signatureOf([operation]), () => this.paced(write));
    return approvals.map(async ({ consent: { id, scope }, approval }): Promise<BatchResult> => {
      try {
        const { approved, author } = await allApproved.then(() => approval);
        if (!approved) return { id, ...CHANGED_SINCE };
        const { action, writer } = this;
        if (action.type === "opt-in")
          return {
            id,
            ...resultOfSync(await this.paced(() => writer.sync.apply(id, syncIntent(action.sync), scope, author))),
          };
        const result = resultOfCommit(await writer.changes.write(approved, author, once), approved.review);
        if (!isDrainChange(action) || result.outcome === "failed") return { id, ...result };
        const look = () => this.powers.sightDrain(action, id);
        const sweep = async () => this.swept(await look(), action, approved, author);
        return { id, ...(await follower.follow(approved.review.sweeps ? sweep : look)) };
      } catch (error) {
        return { id, outcome: "failed", detail: reasonFor(`changing ${serviceKey(id)}`, error) };
      }
    });
  }

  /** A restore is not done while the cluster holds copies from its time as a consumer. */
  private async swept(
    sighting: Sighting,
    { cluster }: DrainChange,
    approved: Examined,
    author: Author,
  ): Promise<Sighting> {
    const { leftovers, outcome } = sighting;
    if (!leftovers?.count) return sighting;
    const written = await this.paced(() =>
      this.writer.changes.write({ ...approved, operations: leftovers.removals }, author),
    );
    const detail = sentences(
      sighting.detail,
      msg("{cluster} still holds copies from its time as a consumer, which will go stale.", { cluster }),
      written.status === "partial" && written.reason,
    );
    return {
      ...sighting,
      outcome: "pending",
      detail,
      blind: outcome === "pending" ? sighting.blind : written.status === "partial",
    };
  }

  private async authorise(id: ServiceId) {
    const request = { ...this.action, id };
    if (request.type === "opt-in") await this.powers.syncable(id);
    return { request, author: await this.powers.authorOf(request) };
  }

  private async preview(id: ServiceId): Promise<BatchPreview> {
    const { request, author } = await this.authorise(id);
    const review = await this.writer.changes.review(request, author);
    const hasPlan = request.type === "opt-in" && !hasError(review.checks);
    const plan = hasPlan ? await this.writer.sync.preview(id, syncIntent(request.sync)) : undefined;
    return { id, ...previewItem(review, plan) };
  }

  private async approve({ id, signature, ticked }: Consent) {
    const { request, author } = await this.authorise(id);
    return { author, approved: await this.writer.changes.approve(request, author, signature, ticked) };
  }
}
