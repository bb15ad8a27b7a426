import { pause } from "@/server/timing";
import { objections } from "./verdict";

export const GRACE_MS = 500;
/** Agreement must outlast the grace, or an answer that is only late to change would pass. */
const HOLD_MS = GRACE_MS + 200;
/** The engine writes in its own time, so the truth is sought again while Fairlead disagrees with it. */
const RETRIAL_MS = 1500;
const PATIENCE_MS = 30_000;
const POLL_MS = 50;

async function compare(read, truth) {
  const deadline = Date.now() + RETRIAL_MS;
  for (let agreedAt = 0; ; await pause(POLL_MS)) {
    const report = await read();
    const wrong = objections(report, truth);
    agreedAt = wrong.length > 0 ? 0 : agreedAt || Date.now();
    if (agreedAt ? Date.now() - agreedAt > HOLD_MS : Date.now() > deadline) return { truth, report, wrong };
  }
}

/** Waits for Fairlead's reports to agree with the truth. Gives the last of both, and what is `wrong` in that report. */
export async function hear(read, findTruth) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const outcome = await compare(read, await findTruth());
    if (outcome.wrong.length === 0 || Date.now() > deadline) return outcome;
  }
}

/** What `work` gives, with all the `healths` that were shown while it ran. */
export async function withHealths(read, work) {
  const healths = new Set();
  const done = work();
  for (let outcome = null; ; outcome = await Promise.race([done, pause(POLL_MS)])) {
    if (outcome) return { ...outcome, healths: [...healths] };
    healths.add((await read()).health);
  }
}
