import { expect, test } from "vitest";
import { NOW, scene } from "@/tests/support/scene";
import { Timeline } from "@/tests/support/timeline";
import { watch } from "@/tests/support/watcher";
import { wrapReader } from "../fleet/wrap-reader";
import { inLanguage } from "../language/text";
import { clusterReport } from "../report/cluster-report";
import { report } from "../report/report";
import { feedsOf } from "../topology/feeds";
import { internalError } from "./internal-error";

const failing = (base, options, fleet = base.fleet()) => internalError(fleet, base.serviceId(), NOW, options);

/** A fleet on which even reading the declaration throws. */
const throwing = (base) => wrapReader(base.fleet(), { read: () => null.items });

const statesIn = (value) => JSON.stringify(value).match(/(?<="state":")\w+/g);

test.each(["mcs", "import"])("a healthy service becomes unknown, and nothing in its report passes: %s", (mechanism) => {
  const base = scene({ mechanism });
  for (const fleet of [base.fleet(), throwing(base)]) {
    const shown = inLanguage(report(failing(base, { past: base.diagnose() }, fleet)));
    expect(shown).toMatchObject({
      health: "unknown",
      verdict: {
        headline: "It is not known whether this service works now.",
        reason: "Fairlead met an internal error while it diagnosed this service.",
      },
      codes: ["internal-error"],
      providers: [{ cluster: "a", ready: null }],
      consumers: [{ cluster: "b", expected: null, usable: null, live: null, missing: null }],
    });
    expect(new Set(statesIn(shown))).toEqual(new Set(["unknown"]));
  }
});

test("a broken service stays broken, with the time of its evidence, however often the diagnosis throws", () => {
  const base = scene({ gate: false });
  const first = failing(base, { past: base.diagnose() });
  const later = report(internalError(base.fleet(), base.serviceId(), NOW + 60_000, { past: first }));
  const asOf = new Date(NOW).toISOString();
  expect(later).toMatchObject({ health: "broken", asOf, consumers: [{ health: "broken", asOf, live: null }] });
  expect(later.codes).toEqual(["internal-error", "controller-not-running"]);
  expect(later.findings.map((finding) => finding.asOf)).toEqual([
    undefined,
    ...later.findings.slice(1).map(() => asOf),
  ]);
});

test("a consumer that broke before its provider became unreadable is not cured by an internal error in between", () => {
  const [service] = scene().find("b", "Service");
  const watcher = watch(scene().setPods("a", 2, { first: 3 }).remove("b", "Service")).change((base) => base.hide("a"));
  watcher.followed = { shown: failing(watcher.scene, { past: watcher.shown }, watcher.fleet), complete: false };
  expect(watcher.change((base) => base.add("b", service)).shown.health).toBe("broken");
});

test("the timeline tells of no cure and no deletion", () => {
  const base = scene({ gate: false });
  const past = base.diagnose();
  const timeline = new Timeline();
  timeline.see(past, NOW);
  const before = timeline.moments.length;
  timeline.see(failing(base, { past }, throwing(base)), NOW);
  expect(timeline.moments.slice(before).map(({ text }) => String(text))).toEqual([
    "Ready endpoints in a went from 2 to unknown.",
    "Fairlead met an internal error while it diagnosed this service.",
  ]);
});

test("neither the topology nor a consumer's page is green, even if the service was never diagnosed", () => {
  const base = scene();
  expect(feedsOf([failing(base)], {}).feeds).toMatchObject([{ provider: "a", consumer: "b", state: "unknown" }]);
  for (const fleet of [base.fleet(), throwing(base)]) {
    const { verdict, problems } = clusterReport([failing(base, {}, fleet)], { name: "b", ready: true });
    expect([verdict.state, problems.map(({ code }) => code)]).toEqual(["warning", ["internal-error"]]);
  }
});

test("where rendering the declaration throws, the result holds nothing of it but its clusters", () => {
  const check = (diagnosis) => report(diagnosis).ports.map((port) => port.missing.field);
  const shown = failing(scene(), { check });
  expect([check(shown), shown.flow.consumers.map(({ cluster }) => cluster)]).toEqual([[], ["b"]]);
});
