import { expect, test } from "vitest";
import { NOW } from "@/tests/support/scene";
import { historyMarkdown } from "./markdown";

const entry = (type, second, title, rest) => ({
  ...{
    type,
    title,
    at: NOW + second * 1000,
    summary: "",
    steps: [],
    changes: [],
    changeCount: 0,
    services: [],
    serviceCount: 0,
  },
  ...rest,
});

test("the timeline is in order of time, with each end at its own, and text from a cluster stays text", () => {
  const entries = [
    entry("gap", 20, "Fairlead was not running", { until: NOW + 30_000 }),
    entry("change", 10, "An edit", {
      changeCount: 1,
      changes: [{ text: "by [me](http://x) @team", diff: ["+note: ```"] }],
    }),
    entry("problem", 0, "a is not ready", {
      until: NOW + 40_000,
      summary: "Cleared after 40 s.",
      problem: { cause: "<b>refused</b>" },
      steps: [{ at: NOW + 35_000, text: "a turned ready" }],
      services: [{ namespace: "shop", name: "cart" }],
      serviceCount: 3,
    }),
  ];
  expect(historyMarkdown({ from: NOW, to: NOW + 60_000, entries, total: 5 }, "prod").split("\n")).toEqual([
    "## History of prod",
    "",
    "From 2026-01-01 12:00:00 UTC to 2026-01-01 12:01:00 UTC. The oldest 2 entries are left out.",
    "",
    "- **2026-01-01 12:00:00 UTC** **a is not ready** Cleared after 40 s.",
    "  - Cause: \\<b\\>refused\\</b\\>",
    "  - Services (3): shop/cart and 2 more.",
    "- **2026-01-01 12:00:10 UTC** **An edit**",
    "  - by \\[me\\](http://x) \\@team",
    "    ````diff",
    "    +note: ```",
    "    ````",
    "- **2026-01-01 12:00:20 UTC** **Fairlead was not running**",
    "- **2026-01-01 12:00:30 UTC** The gap ended.",
    "- **2026-01-01 12:00:35 UTC** a turned ready",
    "- **2026-01-01 12:00:40 UTC** End of: a is not ready. Cleared after 40 s.",
    "",
  ]);
});
