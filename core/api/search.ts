import { z } from "zod";
import { health, words } from "./basics";

export const match = z
  .object({
    partial: z.boolean().describe("It only resembles what was asked for, as 10.10.0.30 does 10.10.0.3"),
    reasons: z.array(words).describe("Why it matched, with each owner of an address. Empty for a match by name"),
  })
  .meta({ id: "Match" });

export const noMatch = z
  .object({ searched: words, unsearched: words.optional().describe("What could not be read, or is hidden") })
  .meta({ id: "NoMatch", description: "Set when a search finds nothing" });

export const hit = z.object({ label: z.string(), detail: words, path: z.string(), health: health.optional(), match });

export const searchResult = z.object({
  hits: z.array(hit).describe("The best 20, with partial matches last"),
  services: z.number().describe("How many services match in all"),
  noMatch: noMatch.optional(),
});

export type MatchView = z.output<typeof match>;
export type NoMatch = z.output<typeof noMatch>;
