"use server";

import { z } from "zod";
import { changeRequest } from "@/core/change/types";
import { msg } from "@/core/language/text";
import type { Result } from "@/core/report/views";
import type { Console } from "@/server/console/console";
import { activeConsole } from "@/server/console/runtime";
import { failureOf, Problem } from "@/server/problem";
import { worded } from "./language";

const syncRequest = z.object({
  namespace: z.string().min(1),
  name: z.string().min(1),
  kind: z.enum(["MultiClusterService", "ServiceImport"]).optional(),
  intent: z.enum(["sync", "stop", "stop-and-remove-services"]),
  agreed: z.array(z.string()).default([]),
});

const commitRequest = z.object({ request: changeRequest, signature: z.string(), ticked: z.array(z.string()) });

/** Authorises, validates and calls. A failure comes back as a value, as a thrown one would lose its message. */
async function act<Input, Output>(
  schema: z.ZodType<Input>,
  input: unknown,
  call: (writer: ReturnType<Console["writer"]>, input: Input) => Promise<Output>,
): Promise<Result<Output>> {
  try {
    const writer = activeConsole().writer();
    const { data, error } = schema.safeParse(input);
    if (error) throw new Problem(msg`The request is not valid: ${z.prettifyError(error)}`);
    return await worded({ value: await call(writer, data) });
  } catch (error) {
    return worded({ error: failureOf(error) });
  }
}

export async function reviewChange(input: unknown) {
  return act(changeRequest, input, ({ changes }, request) => changes.review(request));
}

export async function commitChange(input: unknown) {
  return act(commitRequest, input, ({ changes }, { request, signature, ticked }) =>
    changes.commit(request, signature, ticked),
  );
}

export async function previewSync(input: unknown) {
  return act(syncRequest, input, ({ sync }, { namespace, name, kind, intent }) =>
    sync.preview({ namespace, name, kind }, intent),
  );
}

export async function applySync(input: unknown) {
  return act(syncRequest, input, ({ sync }, { namespace, name, kind, intent, agreed }) =>
    sync.apply({ namespace, name, kind }, intent, agreed),
  );
}
