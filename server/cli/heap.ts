import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { clamp } from "es-toolkit";

/** How much garbage may gather before it is collected, in bytes and in percent of what is in use. */
const HEADROOM = { bytes: 320 * 2 ** 20, leastPercent: 25, mostPercent: 100 };
const ADJUST_MS = 500;

const allowGrowth = (percent: number) => setFlagsFromString(`--heap-growing-percent=${Math.round(percent)}`);

/** Suits V8's collector to a large cache that is filled from far larger lists. */
export function tuneHeap(): void {
  // Seeing that some parsed objects live long, V8 would put all of their kind where garbage is dearest to collect.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // It would drop compiled code that has not run lately, and a failover comes after quiet.
  setFlagsFromString("--no-flush-bytecode");
  // By itself it lets the heap grow fourfold. One small percentage would have it collect a small heap all the time.
  const { bytes, leastPercent, mostPercent } = HEADROOM;
  allowGrowth(leastPercent);
  setInterval(
    () => allowGrowth(clamp((100 * bytes) / getHeapStatistics().used_heap_size, leastPercent, mostPercent)),
    ADJUST_MS,
  ).unref();
}
