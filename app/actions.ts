"use server";

import { z } from "zod";
import { serviceId, serviceKind } from "@/core/api/basics";
import type { Result } from "@/core/api/result";
import { batchCommit, batchIds, batchReview } from "@/core/change/batch";
import { changeRequest, drainChange } from "@/core/change/types";
import { inLanguage, msg } from "@/core/language/text";
import { trafficRun } from "@/core/traffic/request";
import { contextChooserFor } from "@/server/console/context-chooser";
import { currentView } from "@/server/console/runtime";
import type { View } from "@/server/console/view";
import { writerFor } from "@/server/console/writer";
import { ExpectedError, failureOf, isExpected } from "@/server/expected-error";
import { requestLanguage, worded } from "./language";

const syncRequest = z.object({
  namespace: z.string().min(1),
  name: z.string().min(1),
  kind: serviceKind.optional(),
  intent: z.enum(["sync", "stop", "stop-and-remove-services"]),
  agreed: z.array(z.string()).default([]),
  adopt: z.boolean().default(false),
});
const commitRequest = z.object({ request: changeRequest, signature: z.string(), ticked: z.array(z.string()) });
const memberRequest = z.object({ cluster: z.string().min(1) });
const choiceRequest = memberRequest.extend({ context: z.string().min(1) });

/**
 * Authorises, validates and calls. An ExpectedError is returned as a value, because Next.js hides the message of a thrown error.
 * Any other error is thrown, so that it answers 500 and instrumentation.ts logs it.
 */
async function attempt<Powers, Input, Output>(
  authorise: (view: View) => Powers,
  schema: z.ZodType<Input>,
  input: unknown,
  call: (powers: Powers, input: Input) => Promise<Output>,
): Promise<Result<Output>> {
  try {
    const powers = authorise(currentView());
    const { data, error } = schema.safeParse(input);
    if (error)
      throw new ExpectedError(msg("The request is not valid: {reason}", { reason: z.prettifyError(error) }), {
        cause: error,
      });
    return { value: await call(powers, data) };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { error: await worded(failureOf(error)) };
  }
}

/** Answers in the reader's language. */
const act = <Powers, Input, Output>(
  authorise: (view: View) => Powers,
  schema: z.ZodType<Input>,
  input: unknown,
  call: (powers: Powers, input: Input) => Promise<Output>,
) => attempt(authorise, schema, input, async (powers, data) => worded(await call(powers, data)));

/** Answers at once with a promise for each service or consumer. React streams each to the browser as it settles. */
const actOnEach = <Input, Output>(
  schema: z.ZodType<Input>,
  input: unknown,
  call: (writer: ReturnType<typeof writerFor>, input: Input) => Promise<Output>[] | Promise<Promise<Output>[]>,
) =>
  attempt(writerFor, schema, input, async (writer, data) => {
    const language = await requestLanguage();
    return (await call(writer, data)).map(async (each) => inLanguage(await each, language));
  });

export async function reviewChange(input: unknown) {
  return act(writerFor, changeRequest, input, (writer, request) => writer.review(request));
}

export async function commitChange(input: unknown) {
  return act(writerFor, commitRequest, input, (writer, { request, signature, ticked }) =>
    writer.commit(request, signature, ticked),
  );
}

export async function listRepairs(input: unknown) {
  return act(writerFor, batchIds, input, (writer, ids) => writer.repairOffers(ids));
}

export async function listDrainTargets(input: unknown) {
  return act(writerFor, drainChange, input, (writer, change) => writer.drainTargets(change));
}

export async function reviewBatch(input: unknown) {
  return actOnEach(batchReview, input, (writer, { action, ids }) => writer.batch(action).review(ids));
}

export async function commitBatch(input: unknown) {
  return actOnEach(batchCommit, input, (writer, { action, consents }) => writer.batch(action).commit(consents));
}

export async function previewSync(input: unknown) {
  return act(writerFor, syncRequest, input, (writer, request) =>
    writer.previewSync(request, request.intent, request.adopt),
  );
}

export async function applySync(input: unknown) {
  return act(writerFor, syncRequest, input, (writer, request) =>
    writer.applySync(request, request.intent, request.agreed, request.adopt),
  );
}

export async function previewTraffic(input: unknown) {
  return act(writerFor, serviceId, input, (writer, id) => writer.previewTraffic(id));
}

export async function testTraffic(input: unknown) {
  return actOnEach(trafficRun, input, (writer, run) => writer.testTraffic(run));
}

export async function cancelTraffic(input: unknown) {
  return act(writerFor, trafficRun, input, (writer, run) => writer.cancelTraffic(run));
}

export async function listContexts(input: unknown) {
  return act(contextChooserFor, memberRequest, input, (chooser, { cluster }) => chooser.offers(cluster));
}

export async function chooseContext(input: unknown) {
  return act(contextChooserFor, choiceRequest, input, (chooser, { cluster, context }) =>
    chooser.choose(cluster, context),
  );
}
