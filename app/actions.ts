"use server";

import { z } from "zod";
import { serviceKind } from "@/core/api/basics";
import type { Result } from "@/core/api/result";
import { changeRequest } from "@/core/change/types";
import { msg, type Worded } from "@/core/language/text";
import { currentView } from "@/server/console/runtime";
import { writerFor } from "@/server/console/writer";
import { failureOf, isProblem, Problem } from "@/server/problem";
import { worded } from "./language";

const syncRequest = z.object({
  namespace: z.string().min(1),
  name: z.string().min(1),
  kind: serviceKind.optional(),
  intent: z.enum(["sync", "stop", "stop-and-remove-services"]),
  agreed: z.array(z.string()).default([]),
});
const commitRequest = z.object({ request: changeRequest, signature: z.string(), ticked: z.array(z.string()) });

/**
 * Authorises, validates and calls. A Problem is returned as a value, because Next.js hides the message of a thrown error.
 * Any other error is thrown, so that it answers 500 and instrumentation.ts logs it.
 */
async function act<Input, Output>(
  schema: z.ZodType<Input>,
  input: unknown,
  call: (writer: ReturnType<typeof writerFor>, input: Input) => Promise<Output>,
): Promise<Result<Worded<Output>>> {
  try {
    const writer = writerFor(currentView());
    const { data, error } = schema.safeParse(input);
    if (error)
      throw new Problem(msg("The request is not valid: {reason}", { reason: z.prettifyError(error) }), {
        cause: error,
      });
    return { value: await worded(await call(writer, data)) };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { error: await worded(failureOf(error)) };
  }
}

export async function reviewChange(input: unknown) {
  return act(changeRequest, input, (writer, request) => writer.review(request));
}

export async function commitChange(input: unknown) {
  return act(commitRequest, input, (writer, { request, signature, ticked }) =>
    writer.commit(request, signature, ticked),
  );
}

export async function previewSync(input: unknown) {
  return act(syncRequest, input, (writer, request) => writer.previewSync(request, request.intent));
}

export async function applySync(input: unknown) {
  return act(syncRequest, input, (writer, request) => writer.applySync(request, request.intent, request.agreed));
}
