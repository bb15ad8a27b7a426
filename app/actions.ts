"use server";

import { z } from "zod";
import type { Result } from "@/core/util/result";
import { activeConsole } from "@/server/console/runtime";
import { failureOf, Problem } from "@/server/problem";

const syncRequest = z.object({
  namespace: z.string().min(1),
  name: z.string().min(1),
  intent: z.enum(["sync", "stop", "stop-and-remove-services"]),
  agreed: z.array(z.string()).default([]),
});

function parseRequest(input: unknown) {
  const { data, error } = syncRequest.safeParse(input);
  if (!data) throw new Problem(`The request is not valid: ${z.prettifyError(error)}`);
  return { ...data, service: { namespace: data.namespace, name: data.name } };
}

async function attempt<T>(action: () => Promise<T>): Promise<Result<T>> {
  try {
    return { value: await action() };
  } catch (error) {
    return { error: failureOf(error) };
  }
}

export async function createService(form: unknown) {
  return attempt(() => activeConsole().create(form));
}

export async function previewSync(input: unknown) {
  return attempt(() => {
    const { service, intent } = parseRequest(input);
    return activeConsole().previewSync(service, intent);
  });
}

export async function applySync(input: unknown) {
  return attempt(() => {
    const { service, intent, agreed } = parseRequest(input);
    return activeConsole().applySync(service, intent, agreed);
  });
}
