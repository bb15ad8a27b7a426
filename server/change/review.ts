import { createHash } from "node:crypto";
import { sortBy } from "es-toolkit";
import pLimit from "p-limit";
import { propose } from "@/core/change/propose";
import type { ChangeRequest, Review } from "@/core/change/types";
import { SEVERITIES } from "@/core/findings/catalogue/scope";
import { type Operation, targetOf } from "@/core/form/operations";
import type { Check, Proposal } from "@/core/form/proposal";
import type { Field } from "@/core/form/service-form";
import { msg } from "@/core/language/text";
import { withoutDrainTimes } from "@/core/objects/drains";
import { ANNOTATION } from "@/core/objects/keys";
import { withoutMembers } from "../access/visibility";
import { type ExpectedError, errorOf, isExpected } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { withReadStatus } from "../fleet/fleet";
import { until } from "../timing";
import type { Author } from "./author";
import { perform, titleOf } from "./operations";
import { preflightContext } from "./preflight-context";
import { diffObjects, toYaml } from "./yaml";

const LOAD_TIMEOUT_MS = 3000;

const FIELDS: [RegExp, Field][] = [
  [/spec\.provider/i, "providers"],
  [/spec\.consumer/i, "consumers"],
  [/spec\.types/, "goal"],
  [/metadata\.name\b|spec\.ports/, "name"],
  [/namespaces "/, "namespace"],
];

function dryRunError(operation: Operation, refusal: ExpectedError): Check {
  const reason = refusal.details.body?.message || refusal.message;
  return {
    key: `refused@${titleOf(operation)}`,
    severity: "error",
    field: FIELDS.find(([pattern]) => pattern.test(reason))?.[1],
    message: msg("The control plane refuses {object}: {reason}", { object: titleOf(operation), reason }),
  };
}

/** These fields hold the current time, which differs between the review and the commit. */
function timeless(key: string, value: unknown) {
  if (key === ANNOTATION.drained && typeof value === "string") return withoutDrainTimes(value);
  return key === "rescheduleTriggeredAt" ? "now" : value;
}

export const signatureOf = (operations: Operation[]) =>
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

export interface Examined extends Pick<Proposal, "operations" | "awaitedCrds"> {
  review: Review;
}

/** Works out the writes that a request comes to, and dry-runs each. */
export async function examine(
  fleet: ConnectedFleet,
  request: ChangeRequest,
  author: Author,
  syncNamespaces: readonly string[] | undefined,
): Promise<Examined> {
  const { maySee, flows, recordedAs } = author;
  const context = () => preflightContext(fleet, { syncNamespaces, maySee, flows, author: recordedAs }, author.hidden);
  const look = () =>
    withReadStatus(withoutMembers(fleet, author.hidden), (reader) => propose(reader, request, context(), Date.now()));
  let seen = look();
  if (seen.loading)
    await until(() => {
      seen = look();
      return !seen.loading;
    }, LOAD_TIMEOUT_MS);
  const problem = fleet.hubProblem();
  if (problem) throw errorOf(problem);
  const { operations, manifests = [], checks, awaitedCrds, ...rest } = seen.result;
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
  return {
    operations,
    awaitedCrds,
    review: {
      ...rest,
      checks: sortBy([...refusals, ...checks], [({ severity }) => SEVERITIES.indexOf(severity)]),
      operations: views,
      yaml: manifests.map(toYaml).join("---\n"),
      signature: signatureOf(operations),
    },
  };
}
