import { z } from "zod";
import { state, words } from "./basics";

const time = z.string().describe("RFC 3339");

export const trafficCheck = z.object({
  step: z.enum(["name", "cluster-ip", "endpoint"]),
  provider: z.string().optional(),
  target: z.string().describe("The name, or the address and port"),
  state,
  result: words,
  ms: z.number().optional().describe("How long it took. Of several tries, the slowest"),
});

export const trafficResult = z
  .object({
    cluster: z.string().describe("The consumer from which it was made"),
    at: time,
    by: z.string().optional(),
    outcome: z
      .enum(["passed", "failed", "partial", "not-tested"])
      .describe("`partial` means that nothing failed, and that something could not be tried"),
    state: state.describe("What it says of the present. A pass that has been overtaken is unknown"),
    summary: words,
    notes: z.array(words),
    fix: words.optional(),
    checks: z.array(trafficCheck),
  })
  .meta({ id: "TrafficResult", description: "A test of real traffic from one consumer" });

export const edgeTest = z.object({ state, label: words, at: time }).describe("What the last traffic test found here");
