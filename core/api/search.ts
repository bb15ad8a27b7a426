import { z } from "zod";
import { health, words } from "./basics";

export const hit = z.object({ label: z.string(), detail: words, path: z.string(), health: health.optional() });

export const searchResult = z.object({ hits: z.array(hit) });
