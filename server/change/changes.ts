import type { ChangeRequest, Committed, Review } from "@/core/change/types";
import { HUB } from "@/core/fleet/reader";
import { type Operation, targetOf } from "@/core/form/operations";
import { hasError, mayCommit, type Proposal } from "@/core/form/proposal";
import { msg, type Text } from "@/core/language/text";
import { lacksApi } from "@/core/objects/clusters";
import { named } from "@/core/objects/meta";
import { ExpectedError } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { until } from "../timing";
import type { Author } from "./author";
import { perform, titleOf } from "./operations";
import { reasonFor } from "./reason";
import { type Examined, examine } from "./review";

/** Karmada refreshes its list of a member's APIs every 10 s. */
const CRD_TIMEOUT_MS = 45_000;

/** Wraps each write, so that a batch can pace them and make a shared one only once. */
export type Dispatch = (operation: Operation, write: () => Promise<unknown>) => Promise<unknown>;

/**
 * Reviews and makes the changes that users ask for. It takes no lock, so that a slow change holds up no other: each
 * write is conditional, and fails if another got there first.
 */
export class Changes {
  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly syncNamespaces?: readonly string[],
  ) {}

  review = async (request: ChangeRequest, author: Author): Promise<Review> =>
    (await examine(this.fleet, request, author, this.syncNamespaces)).review;

  async commit(request: ChangeRequest, author: Author, signature: string, ticked: string[]): Promise<Committed> {
    const approved = await this.approve(request, author, signature, ticked);
    return approved ? this.write(approved, author) : { status: "changed" };
  }

  /** The writes, if they are still those that were reviewed, no check is an error, and each warning was ticked. */
  async approve(request: ChangeRequest, author: Author, signature: string, ticked: string[]) {
    const examined = await examine(this.fleet, request, author, this.syncNamespaces);
    const { operations, review } = examined;
    // Someone else has made the same change.
    if (operations.length === 0 && !hasError(review.checks)) return examined;
    return review.signature === signature && mayCommit(review.checks, ticked) ? examined : undefined;
  }

  async write(
    { operations, awaitedCrds, review }: Examined,
    author: Author,
    dispatch: Dispatch = (_, write) => write(),
  ): Promise<Committed> {
    const done: Text[] = [];
    for (const operation of operations) {
      try {
        if (targetOf(operation).kind !== "ClusterPropagationPolicy") await this.awaitCrds(awaitedCrds);
        await dispatch(operation, () => perform(this.fleet, author, operation, false));
        done.push(titleOf(operation));
      } catch (error) {
        // Even after a fault in Fairlead, the user must learn which writes were made.
        const failed = titleOf(operation);
        return { status: "partial", done, failed, reason: reasonFor(`writing ${failed}`, error) };
      }
    }
    return { status: "done", renamedTo: review.renamedTo };
  }

  private async awaitCrds(crds: Proposal["awaitedCrds"] = []): Promise<void> {
    const late = () =>
      crds.find(({ kind, cluster }) => lacksApi(named(this.fleet.store.all(HUB, "Cluster"), cluster), kind));
    await until(() => !late(), CRD_TIMEOUT_MS, 200);
    const missing = late();
    if (missing)
      throw new ExpectedError(
        msg("The {kind} CRD has not reached {cluster} yet.", { kind: missing.kind, cluster: missing.cluster }),
      );
  }
}
