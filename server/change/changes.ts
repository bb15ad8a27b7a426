import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { propose } from "@/core/change/propose";
import type { ChangeRequest, Committed, Review } from "@/core/change/types";
import { HUB } from "@/core/fleet/reader";
import { type Operation, targetOf } from "@/core/form/operations";
import { type Check, mayCommit, type Proposal } from "@/core/form/proposal";
import type { Field } from "@/core/form/service-form";
import { msg, type Text } from "@/core/language/text";
import { lacksApi } from "@/core/objects/clusters";
import { named } from "@/core/objects/meta";
import { withoutMembers } from "../access/visibility";
import { ExpectedError, errorOf, isExpected } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { withReadStatus } from "../fleet/fleet";
import { internalServerError } from "../http/http-error";
import { until } from "../timing";
import { logIfUnexpected } from "../unexpected";
import type { Author } from "./author";
import { perform, titleOf } from "./operations";
import { diffObjects, toYaml } from "./yaml";

const LOAD_TIMEOUT_MS = 3000;
/** Karmada refreshes its list of a member's APIs every 10 s. */
const CRD_TIMEOUT_MS = 45_000;

const FIELDS: [RegExp, Field][] = [
  [/spec\.provider/i, "providers"],
  [/spec\.consumer/i, "consumers"],
  [/spec\.types/, "goal"],
  [/metadata\.name\b|spec\.ports/, "name"],
  [/namespaces "/, "namespace"],
];

function dryRunError(operation: Operation, problem: ExpectedError): Check {
  const reason = problem.details.body?.message || problem.message;
  return {
    key: `refused@${titleOf(operation)}`,
    severity: "error",
    field: FIELDS.find(([pattern]) => pattern.test(reason))?.[1],
    message: msg("The control plane refuses {object}: {reason}", { object: titleOf(operation), reason }),
  };
}

/** `rescheduleTriggeredAt` holds the current time, which differs between the review and the commit. */
const timeless = (key: string, value: unknown) => (key === "rescheduleTriggeredAt" ? "now" : value);

const signatureOf = (operations: Operation[]) =>
  createHash("sha256")
    .update(
      JSON.stringify(
        operations.map((operation) => [
          operation.verb,
          titleOf(operation),
          operation.verb === "create" ? undefined : operation.seen.metadata.uid,
          "body" in operation ? operation.body : undefined,
        ]),
        timeless,
      ),
    )
    .digest("hex");

/** Reviews and makes the changes that users ask for: create, edit, delete and repair. */
export class Changes {
  /** One commit at a time, so that the second click of a double click sees what the first one wrote. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly syncNamespaces?: readonly string[],
  ) {}

  review = async (request: ChangeRequest, author: Author): Promise<Review> =>
    (await this.examine(request, author)).review;

  /** Writes only what was reviewed, and only if no check reports an error and the user ticked each warning. */
  commit(request: ChangeRequest, author: Author, signature: string, ticked: string[]): Promise<Committed> {
    return this.inTurn(async () => {
      const { operations, review, awaitedCrds } = await this.examine(request, author);
      if (operations.length === 0 && !review.checks.some(({ severity }) => severity === "error"))
        return { status: "done" };
      if (review.signature !== signature || !mayCommit(review.checks, ticked)) return { status: "changed" };
      const done: Text[] = [];
      for (const operation of operations) {
        try {
          if (targetOf(operation).kind !== "ClusterPropagationPolicy") await this.awaitCrds(awaitedCrds);
          await perform(this.fleet, author, operation, false);
          done.push(titleOf(operation));
        } catch (error) {
          // Even after a fault in Fairlead, the user must learn which writes were made.
          logIfUnexpected(`writing ${titleOf(operation)}`, error);
          const { text } = isExpected(error) ? error : internalServerError(error);
          return { status: "partial", done, failed: titleOf(operation), reason: text };
        }
      }
      return { status: "done", renamedTo: review.renamedTo };
    });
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

  private async examine(
    request: ChangeRequest,
    author: Author,
  ): Promise<Pick<Proposal, "operations" | "awaitedCrds"> & { review: Review }> {
    const { fleet, syncNamespaces } = this;
    const look = () =>
      withReadStatus(withoutMembers(fleet, author.hidden), (reader) =>
        propose(
          reader,
          request,
          {
            syncNamespaces,
            multiClusterServices: fleet.store.all(HUB, "MultiClusterService"),
            maySee: author.maySee,
            servicesIn: (cluster) => (author.hidden.includes(cluster) ? [] : fleet.store.all(cluster, "Service")),
          },
          Date.now(),
        ),
      );
    await until(() => !look().loading, LOAD_TIMEOUT_MS);
    const problem = fleet.hubProblem();
    if (problem) throw errorOf(problem);
    const { operations, manifests = [], checks, awaitedCrds, ...rest } = look().result;
    const refusals: Check[] = [];
    const views = await pLimit(8).map(operations, async (operation) => {
      const { before, after } = await perform(fleet, author, operation, true).catch((error) => {
        if (!isExpected(error)) throw error;
        refusals.push(dryRunError(operation, error));
        return { before: undefined, after: undefined };
      });
      // A new object is shown as we wrote it, without the defaults that webhooks add.
      const diff =
        operation.verb === "create"
          ? diffObjects(undefined, targetOf(operation))
          : after
            ? diffObjects(before, after)
            : [];
      return { verb: operation.verb, title: titleOf(operation), diff };
    });
    const order = { error: 0, warning: 1, info: 2 };
    const all = [...refusals, ...checks].sort((a, b) => order[a.severity] - order[b.severity]);
    return {
      operations,
      awaitedCrds,
      review: {
        ...rest,
        checks: all,
        operations: views,
        yaml: manifests.map(toYaml).join("---\n"),
        signature: signatureOf(operations),
      },
    };
  }
}
