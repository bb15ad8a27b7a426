import { z } from "zod";
import { amount, state, words } from "./basics";

const byConsumer = z.record(z.string(), amount);

export const sample = z.object({ at: z.number(), expected: amount, usable: byConsumer, live: byConsumer });
export const moment = z.object({ at: z.number(), source: z.enum(["change", "finding", "event"]), state, text: words });
export const history = z
  .object({ since: z.number(), samples: z.array(sample), moments: z.array(moment) })
  .describe("What one server has seen of a service. The oldest entries give way to new ones");
