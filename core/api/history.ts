import { z } from "zod";
import { amount, code, health, names, serviceId, severity, state, words } from "./basics";
import { problem } from "./problems";

export const DEFAULT_RANGE = "24h";

const time = z.number().describe("Epoch milliseconds");
const byConsumer = z.record(z.string(), amount);

export const sample = z
  .object({
    at: time,
    health: health.optional().describe("Absent where the service was not watched, or did not exist"),
    expected: amount,
    usable: byConsumer,
    live: byConsumer,
    dead: byConsumer,
    unverified: byConsumer,
    missing: byConsumer,
  })
  .describe("It holds until the next. Where many lie close together, the worst counts stand for them");

export const moment = z.object({
  at: time,
  source: z.enum(["change", "finding", "event", "traffic"]),
  state,
  text: words,
});

export const gap = z
  .object({
    from: time,
    to: time,
    why: z.enum(["stopped", "paused", "unwritten", "blind"]),
    text: words,
    lasts: z.boolean().optional().describe("It has not ended"),
  })
  .meta({ id: "Gap", description: "A stretch in which Fairlead was not running, or could not see" });

const ACTIONS = ["edit", "drain", "restore", "repair", "sync", "stop-sync", "engine"] as const;

export const change = z
  .object({
    id: z.number(),
    at: time,
    atLatest: z.boolean().optional().describe("Nothing dates it, and `at` is when it was found"),
    action: z.enum(ACTIONS).describe("What it was for. More may be added"),
    verb: z.enum(["create", "update", "delete"]),
    object: z.object({ kind: z.string(), namespace: z.string().optional(), name: z.string() }),
    user: z.string().optional().describe("Who asked Fairlead for it"),
    manager: z.string().optional().describe("The field manager, where the object's managedFields show it"),
    text: words,
    diff: names.describe("Lines of YAML, each starting with +, - or a space"),
  })
  .meta({ id: "Change" });

export const leadUp = z
  .array(z.object({ at: time, text: words, diff: names.optional() }))
  .describe("What changed in the ten minutes before, oldest first. It need not be the cause");

const period = {
  now: time,
  gaps: z.array(gap),
  warning: words.optional().describe("Why the history is not kept, or was lost"),
};

export const history = z.object({
  ...period,
  since: time.describe("The start of the range, or of what is kept of this service"),
  until: time,
  samples: z.array(sample),
  moments: z.array(moment).describe("Oldest first. Past 200, routine ones give way first"),
  changes: z.array(change).describe("The last 100, oldest first"),
  omitted: z.number().describe("How many moments and changes of the range are left out"),
  onsets: z
    .array(
      z.object({
        code,
        cluster: z.string().optional(),
        at: time,
        atLeast: z.boolean().describe("Its beginning was not watched"),
        leadUp,
      }),
    )
    .describe("When each of its present root causes began, and what changed just before"),
  eventsRead: z.boolean().describe("False where Events could not be read, or it is not known that they could"),
  withheld: words.optional(),
});

export const ENTRY_TYPES = ["problem", "cluster", "change", "traffic", "gap"] as const;
export const ENDINGS = ["cleared", "replaced", "deleted", "unconfirmed", "unseen", "left"] as const;

export const entry = z
  .object({
    id: z.string(),
    type: z.enum(ENTRY_TYPES),
    at: time,
    until: time.optional().describe("Absent for what is still going on, or took no time"),
    state,
    title: words,
    summary: words.describe("How long it took and how it ended, or who made it"),
    cluster: z.string().optional(),
    problem: z
      .object({
        key: problem.shape.key,
        code: problem.shape.code,
        severity: severity.describe("The worst that it had"),
        atLeast: z.boolean().describe("It may have begun before `at`"),
        ending: z.enum(ENDINGS).optional().describe("Only `cleared` means that it was seen to recover"),
        unseenMs: z.number().describe("How much of it lies in gaps"),
        cause: words.optional(),
        effect: words.optional().describe("At its worst"),
        leadUp,
      })
      .optional(),
    steps: z.array(moment.omit({ source: true })).describe("How its cluster or its part of Karmada went and returned"),
    changes: z.array(change),
    changeCount: z.number(),
    services: z.array(serviceId.extend({ health: health.optional().describe("The worst that it had") })),
    serviceCount: z.number(),
  })
  .meta({ id: "HistoryEntry" });

export const fleetHistory = z.object({
  ...period,
  from: time.describe("The start of the range, or of the history"),
  to: time,
  entries: z.array(entry).describe("Newest first"),
  total: z.number(),
  strip: z
    .array(z.object({ at: time, services: amount, errors: amount.describe("Of those, the ones with an error") }))
    .describe("How many services had a problem. Each holds until the next, and is null in a gap"),
  namespaces: names.describe("Of all that the user may see, whatever the filters"),
  clusters: names,
  scope: words.optional().describe("Why more may have happened than this"),
});
