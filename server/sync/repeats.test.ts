import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Repeats } from "./repeats";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const object = (port, metadata) => ({ kind: "Service", metadata: { name: "cart", ...metadata }, spec: { port } });
const write = (port, verb = "replace") => ({
  cluster: "b",
  kind: "Service",
  name: "cart",
  verb,
  body: object(port, { annotations: { "fairlead.dev/synced-at": new Date().toISOString() } }),
});

test("an altered write is not repeated, until the object or what is wanted changes", () => {
  const repeats = new Repeats();
  repeats.record("cart", write(80, "create"), object(81));
  vi.advanceTimersByTime(86_400_000);
  const objection = (wanted, current) => repeats.objection("cart", write(wanted), () => current)?.cause;
  expect([
    objection(80, { ...object(81, { resourceVersion: "2" }), status: { new: true } }),
    objection(80, object(81, { annotations: { touched: "yes" } })),
    objection(80, undefined),
    objection(90, object(81)),
  ]).toEqual(["altered", undefined, undefined, undefined]);
});

test("a write that is always undone is made about 20 times in an hour, and a new one at once", () => {
  const repeats = new Repeats();
  const objection = (port) => repeats.objection("cart", write(port), () => object(81));
  let writes = 0;
  for (let second = 0; second < 3600; second++) {
    if (!objection(80)) {
      repeats.record("cart", write(80), object(80));
      writes++;
    }
    vi.advanceTimersByTime(1000);
  }
  expect([writes, objection(80)?.cause, objection(90)]).toEqual([22, "contested", undefined]);
});
