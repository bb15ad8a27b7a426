import { memoize } from "es-toolkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inLanguage } from "@/core/language/text";
import { listServices } from "@/core/report/list";
import { toMarkdown } from "@/core/report/markdown";
import { forConsumer, report } from "@/core/report/report";
import { formatReport } from "@/server/cli/format-report";
import { Metrics } from "@/server/metrics/metrics";
import { CHANGES, fleets, stage, steps, truthOf } from "@/tests/support/changes";
import { GRACE_MS, Watcher } from "@/tests/support/watcher";
import { HEALTHS } from "../findings/standing";

const SEED = Number(process.env.SEQUENCE_SEED ?? 20_261_229);
const RUNS = Number(process.env.SEQUENCE_RUNS ?? 90);
const COUNTS = ["usable", "live", "dead", "unverified", "missing"];

const rank = (health) => HEALTHS.indexOf(health);
const healthIn = (diagnosis, cluster) => diagnosis.standings.get(cluster).health;

/** Plays changes with a clock, and records a frame after each change and after the wait that follows it. */
function play(options, sequence, why) {
  const watcher = new Watcher(stage(options), why);
  const frames = [];
  let seen = 0;
  watcher.history.moments.length = 0;
  for (const { change, which, amount, thenWait } of sequence)
    for (const [step, advance] of [
      [change, () => watcher.change((base) => CHANGES[change](base, which, amount))],
      ["wait", () => watcher.wait(thenWait)],
    ]) {
      const before = watcher.shown;
      const wasCurrent = watcher.followed.keptBackSince === undefined;
      advance();
      const { shown, now, all, scene, history, followed } = watcher;
      const current = followed.keptBackSince === undefined;
      const [everShown, moments] = [all.slice(seen), history.moments.splice(0)];
      seen = all.length - 1;
      frames.push({ step, before, wasCurrent, current, shown, everShown, moments, now, truth: truthOf(scene) });
    }
  return frames;
}

/** All the tests draw the same sequences, so each is played once. */
const framesOf = memoize((json) => play(...JSON.parse(json)));

const forEverySequence = (makeCheck, numRuns = RUNS) =>
  fc.assert(
    fc.asyncProperty(fleets, steps, fc.constantFrom("unreachable", "forbidden"), async (...drawn) => {
      const check = makeCheck();
      for (const frame of framesOf(JSON.stringify(drawn))) await check(frame);
    }),
    { seed: SEED, numRuns },
  );

test("the counts add up, and are those of the objects", () =>
  forEverySequence(() => ({ current, shown, truth }) => {
    for (const [index, { read, counts }] of current ? truth.entries() : []) {
      const consumer = shown.flow.consumers[index];
      expect(COUNTS.map((field) => consumer[field])).toEqual(COUNTS.map((field) => (read ? counts[field] : null)));
      if (read) expect(consumer.live + consumer.dead + consumer.unverified).toBe(consumer.usable);
    }
  }));

test("a consumer with no live endpoint is never healthy, and one whose calls all fail is broken within 2 s", () =>
  forEverySequence(() => {
    const failingSince = new Map();
    return ({ shown, everShown, now, truth }) => {
      for (const { health, flow } of everShown)
        if (flow.consumers.some(({ live }) => !live)) expect(health).not.toBe("healthy");
      for (const { cluster, read, someAnswer, allCheckable } of truth) {
        if (!read || someAnswer || !allCheckable) failingSince.delete(cluster);
        else if (!failingSince.has(cluster)) failingSince.set(cluster, now);
        if (now - failingSince.get(cluster) >= 2000) expect(healthIn(shown, cluster)).toBe("broken");
      }
    };
  }));

test("no gap stays healthy for longer than the grace period", () =>
  forEverySequence(() => {
    let openSince = new Map();
    return ({ current, shown, now, truth }) => {
      openSince = new Map(truth.flatMap(({ gaps }) => gaps.map((gap) => [gap, openSince.get(gap) ?? now])));
      if (current && [...openSince.values()].some((since) => now - since >= GRACE_MS))
        expect(shown.health).not.toBe("healthy");
    };
  }));

test("no standing alarm clears without evidence", () =>
  forEverySequence(() => {
    let alarmed = false;
    return ({ before, shown, truth }) => {
      if (alarmed && shown.health === "healthy") expect(truth.filter(({ read, whole }) => !read || !whole)).toEqual([]);
      alarmed = rank(shown.health) <= rank("degraded");
      for (const { cluster, read, someAnswer, allCheckable } of truth) {
        if (healthIn(before, cluster) !== "broken" || healthIn(shown, cluster) === "broken") continue;
        expect(read).toBe(true);
        if (allCheckable) expect(someAnswer).toBe(true);
      }
    };
  }));

test("hiding a cluster improves nothing, for however long, and the timeline calls nothing cleared", () =>
  forEverySequence(() => {
    let floor = null;
    return ({ step, before, wasCurrent, shown, moments, truth }) => {
      if (step !== "wait") floor = step.startsWith("hide") && wasCurrent ? before : null;
      const told = inLanguage(moments);
      if (!floor) return;
      expect(rank(shown.health)).toBeLessThanOrEqual(rank(floor.health));
      for (const { cluster } of truth)
        expect(rank(healthIn(shown, cluster))).toBeLessThanOrEqual(rank(healthIn(floor, cluster)));
      expect(told.filter(({ state }) => state === "passed")).toEqual([]);
    };
  }));

test("all views of one diagnosis agree", () => {
  let scraped = null;
  const metrics = new Metrics({ members: () => [], access: () => ({ route: "none" }) });
  metrics.ofServices(() => [scraped]);
  return forEverySequence(
    () =>
      async ({ step, before, current, shown, truth }) => {
        scraped = shown;
        if (step === "wait" && scraped === before) return;
        const page = inLanguage(report(shown));
        const [row] = inLanguage(listServices([scraped], {}).services);
        const [terminal, markdown, exposed] = [formatReport([page]), toMarkdown(page, "noon"), await metrics.render()];
        expect(page).toMatchObject(row);
        expect(exposed).toContain(`health="${page.health}"} 1`);
        expect(rank(page.health)).toBe(
          Math.min(...page.consumers.map(({ health }) => rank(health)), rank(page.health)),
        );
        for (const [, part, whole] of JSON.stringify(page).matchAll(/(\d+|\?) of (?:the )?(\d+|\?)/g))
          expect(Number(part)).toBeLessThanOrEqual(Number(whole));
        if (page.verdict.state === "passed")
          expect(page.consumers.filter(({ state }) => state !== "passed")).toEqual([]);

        for (const [index, consumer] of page.consumers.entries()) {
          const { cluster, tally, state, health, hops, edge, live, dead, unverified, missing, network } = consumer;
          expect(forConsumer(scraped, cluster).health).toBe(health);
          expect(terminal).toMatch(new RegExp(`consumer.* ${cluster} +${tally}`));
          expect(markdown).toMatch(new RegExp(`\\| ${cluster} \\| \\S+svc \\| ${tally}`));
          for (const field of COUNTS) {
            const series = new RegExp(`^fairlead_service_${field}_endpoints.*consumer="${cluster}"} (\\d+)`, "m");
            expect(series.exec(exposed)?.[1] ?? "null").toBe(String(consumer[field]));
          }
          const rowsWith = (...presences) =>
            page.endpoints.filter(({ exceptions }) => presences.includes(exceptions[cluster]));
          const routed = rowsWith(undefined, "local").filter(({ condition }) => condition === "ready");
          if (live) expect(rowsWith("stale").length).toBe(dead);
          if (current && truth[index].read)
            expect(truth[index].liveAddresses).toEqual(
              expect.arrayContaining(routed.filter(({ verified }) => verified).map(({ address }) => address)),
            );
          const isWell = live > 0 && dead + unverified + missing === 0;
          if (state === "passed" || network.onlySuspect || hops.at(-2).state === "passed") expect(isWell).toBe(true);
          if (edge.state === "passed") expect([dead || 0, unverified || 0]).toEqual([0, 0]);
          if (health === "broken") expect(state).toBe("failed");
          if (/ha(s|ve) (all \d+|the 1) ready/.test(page.verdict.headline)) expect(isWell).toBe(true);
        }
      },
    RUNS / 3,
  );
});
