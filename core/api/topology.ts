import { z } from "zod";
import { serviceId, state } from "./basics";

const feedState = state.extract(["passed", "failed", "unknown"]);

export const feed = z
  .object({
    provider: z.string(),
    consumer: z.string(),
    services: z.array(serviceId.extend({ state: feedState })),
    endpoints: z.number(),
    state: feedState,
    serviceCount: z.number(),
  })
  .meta({ id: "Feed", description: "All that one cluster sends to another" });

export const feedPage = z.object({
  feeds: z.array(feed),
  total: z.number(),
  providers: z.record(z.string(), feedState).describe("The worst state of each one's feeds"),
  consumers: z.record(z.string(), feedState),
});
