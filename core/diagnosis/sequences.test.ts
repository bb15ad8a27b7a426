import fc from "fast-check";
import { expect, test } from "vitest";
import { inLanguage } from "@/core/language/text";
import { listServices } from "@/core/report/list";
import { toMarkdown } from "@/core/report/markdown";
import { forConsumer } from "@/core/report/report";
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

/** Plays random changes with a clock. `check` runs after each change, and again after the wait that follows it. */
const forEverySequence = (makeCheck, numRuns = RUNS) =>
  fc.assert(
    fc.asyncProperty(fleets, steps, fc.constantFrom("unreachable", "forbidden"), async (options, sequence, why) => {
      const watcher = new Watcher(stage(options), why);
      const check = makeCheck(watcher);
      for (const { change, which, amount, thenWait } of sequence)
        for (const [step, advance] of [
          [change, () => watcher.change((base) => CHANGES[change](base, which, amount))],
          ["wait", () => watcher.wait(thenWait)],
        ]) {
          const before = watcher.shown;
          const wasCurrent = watcher.followed.keptBackSince === undefined;
          advance();
          const current = watcher.followed.keptBackSince === undefined;
          await check({ step, before, wasCurrent, current, truth: truthOf(watcher.scene) });
        }
    }),
    { seed: SEED, numRuns },
  );

test("the counts add up, and are those of the objects", () =>
  forEverySequence((watcher) => ({ current, truth }) => {
    for (const [index, { read, counts }] of current ? truth.entries() : []) {
      const consumer = watcher.shown.flow.consumers[index];
      expect(COUNTS.map((field) => consumer[field])).toEqual(COUNTS.map((field) => (read ? counts[field] : null)));
      if (read) expect(consumer.live + consumer.dead + consumer.unverified).toBe(consumer.usable);
    }
  }));

test("a consumer with no live endpoint is never healthy, and one whose calls all fail is broken within 2 s", () =>
  forEverySequence((watcher) => {
    const failingSince = new Map();
    return ({ truth }) => {
      for (const { health, flow } of watcher.all.splice(0, watcher.all.length - 1).concat(watcher.shown))
        if (flow.consumers.some(({ live }) => !live)) expect(health).not.toBe("healthy");
      for (const { cluster, read, someAnswer, allCheckable } of truth) {
        if (!read || someAnswer || !allCheckable) failingSince.delete(cluster);
        else if (!failingSince.has(cluster)) failingSince.set(cluster, watcher.now);
        if (watcher.now - failingSince.get(cluster) >= 2000) expect(healthIn(watcher.shown, cluster)).toBe("broken");
      }
    };
  }));

test("no gap stays healthy for longer than the grace period", () =>
  forEverySequence((watcher) => {
    let openSince = new Map();
    return ({ current, truth }) => {
      openSince = new Map(truth.flatMap(({ gaps }) => gaps.map((gap) => [gap, openSince.get(gap) ?? watcher.now])));
      if (current && [...openSince.values()].some((since) => watcher.now - since >= GRACE_MS))
        expect(watcher.shown.health).not.toBe("healthy");
    };
  }));

test("no standing alarm clears without evidence", () =>
  forEverySequence((watcher) => {
    let alarmed = false;
    return ({ before, truth }) => {
      const { shown } = watcher;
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
  forEverySequence((watcher) => {
    let floor = null;
    watcher.history.moments.length = 0;
    return ({ step, before, wasCurrent }) => {
      if (step !== "wait") floor = step.startsWith("hide") && wasCurrent ? before : null;
      const told = inLanguage(watcher.history.moments.splice(0));
      if (!floor) return;
      expect(rank(watcher.shown.health)).toBeLessThanOrEqual(rank(floor.health));
      for (const cluster of watcher.scene.consumers)
        expect(rank(healthIn(watcher.shown, cluster))).toBeLessThanOrEqual(rank(healthIn(floor, cluster)));
      expect(told.filter(({ state }) => state === "passed")).toEqual([]);
    };
  }));

test("all views of one diagnosis agree", () => {
  let scraped = null;
  const metrics = new Metrics({ members: () => [], access: () => ({ route: "none" }) });
  metrics.ofServices(() => [scraped]);
  return forEverySequence(
    (watcher) =>
      async ({ step, before, current, truth }) => {
        scraped = watcher.shown;
        if (step === "wait" && scraped === before) return;
        const page = watcher.report();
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
