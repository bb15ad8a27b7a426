import { z } from "zod";
import { CATALOGUE, type Code } from "../findings/catalogue";
import { HOPS, SEVERITIES } from "../findings/catalogue/scope";
import { HEALTHS } from "../findings/standing";
import { PROXY_PARTS, WHY_UNKNOWN } from "../fleet/reader";
import { SERVICE_KINDS } from "../fleet/service-kinds";
import type { Text } from "../language/text";

/** Text for people. Inside the server it is a `Message`, which becomes a string when it is sent. */
export const words = z.string() as z.ZodType<Text>;
export const names = z.array(z.string());
export const amount = z.number().nullable().describe("Null when it cannot be known");
export const code = z.enum(Object.keys(CATALOGUE) as Code[]).meta({ id: "Code", description: "More may be added" });
export const severity = z.enum(SEVERITIES);
export const health = z.enum(HEALTHS);
export const hop = z.enum(HOPS);
export const state = z.enum(["passed", "failed", "warning", "waiting", "unknown"]);
export const serviceKind = z.enum(SERVICE_KINDS);
export const serviceId = z.object({ kind: serviceKind, namespace: z.string(), name: z.string() });
export const failure = z.object({ message: words, nextStep: words.optional() }).meta({ id: "Failure" });
export const unknown = z
  .object({
    ...failure.shape,
    why: z.enum(WHY_UNKNOWN),
    since: z
      .number()
      .optional()
      .describe("When it was last known to be current, in epoch milliseconds. Absent if it never was"),
    part: z
      .enum(PROXY_PARTS)
      .optional()
      .describe("The part of Karmada that is down, where the fault is not the cluster's own"),
  })
  .meta({ id: "Unknown" });
