import { pause } from "@/server/timing";
import { brokenRules } from "./verdict";

export const GRACE_PERIOD_MS = 500;
/** The report must agree for longer than the grace period, or one that is only slow to change would pass. */
const HOLD_MS = GRACE_PERIOD_MS + 200;
/** The engine may write at any moment, so the traffic is measured again after this long a disagreement. */
const REMEASURE_MS = 1500;
const AGREEMENT_TIMEOUT_MS = 30_000;
const POLL_MS = 50;

async function compare(read, truth) {
  const deadline = Date.now() + REMEASURE_MS;
  for (let agreedAt = 0; ; await pause(POLL_MS)) {
    const report = await read();
    const wrong = brokenRules(report, truth);
    agreedAt = wrong.length > 0 ? 0 : agreedAt || Date.now();
    if (agreedAt ? Date.now() - agreedAt > HOLD_MS : Date.now() > deadline) return { truth, report, wrong };
  }
}

/**
 * Waits for Fairlead's report to agree with the measured traffic. Returns the last of both, and the rules that the
 * report breaks as `wrong`.
 */
export async function waitForAgreement(read, findTruth) {
  const deadline = Date.now() + AGREEMENT_TIMEOUT_MS;
  for (;;) {
    const outcome = await compare(read, await findTruth());
    if (outcome.wrong.length === 0 || Date.now() > deadline) return outcome;
  }
}

/** Returns the result of `work`, plus every health that Fairlead reported while it ran as `healths`. */
export async function withHealths(read, work) {
  const healths = new Set();
  const done = work();
  for (let outcome = null; ; outcome = await Promise.race([done, pause(POLL_MS)])) {
    if (outcome) return { ...outcome, healths: [...healths] };
    healths.add((await read()).health);
  }
}
