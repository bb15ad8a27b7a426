import { z } from "zod";
import { health, names } from "./basics";
import { summary } from "./service";

export const servicePage = z.object({
  services: z.array(summary),
  total: z.number().describe("How many pass the filters"),
  healths: z.record(health, z.number()).describe("How many of each health pass the other filters"),
  namespaces: names.describe("Of all services, whatever the filters"),
  clusters: names,
});
