import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { propose } from "@/core/change/propose";
import type { Proposal } from "@/core/change/types";
import {
  type ChangeRequest,
  type Check,
  type Committed,
  mayCommit,
  type Operation,
  type Review,
  targetOf,
} from "@/core/change/types";
import { HUB } from "@/core/fleet/reader";
import type { Field } from "@/core/form/service-form";
import { msg, type Text } from "@/core/language/text";
import { lacksApi } from "@/core/objects/clusters";
import { named } from "@/core/objects/meta";
import { withoutMembers } from "../access/visibility";
import type { Actor } from "../actor";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { noticingBlindSpots } from "../fleet/fleet";
import { isProblem, messageOf, Problem, problemOf, textOf } from "../problem";
import { until } from "../timing";
import { perform, titleOf } from "./operations";
import { diffObjects, toYaml } from "./yaml";

const LOAD_TIMEOUT_MS = 3000;
/** Karmada looks at a member's APIs every 10 s. */
const CRD_TIMEOUT_MS = 45_000;

const FIELDS: [RegExp, Field][] = [
  [/spec\.provider/i, "providers"],
  [/spec\.consumer/i, "consumers"],
  [/spec\.types/, "goal"],
  [/metadata\.name\b|spec\.ports/, "name"],
  [/namespaces "/, "namespace"],
];

function refusalOf(operation: Operation, error: unknown): Check {
  const reason = (isProblem(error) && error.details.body?.message) || messageOf(error);
  return {
    key: `refused@${titleOf(operation)}`,
    severity: "error",
    field: FIELDS.find(([pattern]) => pattern.test(reason))?.[1],
    message: msg`The control plane refuses ${titleOf(operation)}: ${reason}`,
  };
}

/** A request to schedule again holds the time, which moves on between review and commit. */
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

export interface Author extends Actor {
  /** They signed in, so even a write in a member is made with their token. */
  ownRights: boolean;
  /** Members whose objects they may not see. */
  hidden: string[];
  maySee(namespace: string): boolean;
}

/** Reviews and makes the changes that users ask for: create, edit, delete and repair. */
export class Changes {
  /** One commit at a time, so that the second of a double click sees what the first made. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly syncNamespaces?: readonly string[],
  ) {}

  review = async (request: ChangeRequest, author: Author): Promise<Review> =>
    (await this.examine(request, author)).review;

  /** Writes only what was reviewed, and only if no error stands and each warning was ticked. */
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
          return { status: "partial", done, failed: titleOf(operation), reason: textOf(error) };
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
    if (missing) throw new Problem(msg`The ${missing.kind} CRD has not reached ${missing.cluster} yet.`);
  }

  private async examine(
    request: ChangeRequest,
    author: Author,
  ): Promise<Pick<Proposal, "operations" | "awaitedCrds"> & { review: Review }> {
    const { fleet, syncNamespaces } = this;
    const look = () =>
      noticingBlindSpots(withoutMembers(fleet, author.hidden), (reader) =>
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
    if (problem) throw problemOf(problem);
    const { operations, manifests = [], checks, awaitedCrds, ...rest } = look().result;
    const refusals: Check[] = [];
    const views = await pLimit(8).map(operations, async (operation) => {
      const { before, after } = await perform(fleet, author, operation, true).catch((error) => {
        refusals.push(refusalOf(operation, error));
        return { before: undefined, after: undefined };
      });
      // What a webhook adds to a new object is noise, so that is shown as it was written.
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
