import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Store } from "../fleet/store";
import { PlannedChanges } from "./planned-changes";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

const service = { cluster: "us-east", kind: "Service", name: "cart", action: "create" };
const copy = { cluster: "us-east", kind: "EndpointSlice", name: "cart-eu-west", action: "create" };

function emptyFleet() {
  const store = new Store();
  return { store, read: (...asked) => store.read(...asked) ?? { unknown: { why: "loading" } } };
}

test("a change that a list makes possible is noted at once, and kept when it is done", () => {
  const fleet = emptyFleet();
  let written = false;
  const plan = (reader) => ({
    holdings: [],
    changes: reader.read("us-east", "Pod", "shop").items && !written ? [copy] : [],
  });
  const planned = new PlannedChanges(fleet, plan, [service]);
  expect(planned.all()).toEqual([service]);
  fleet.store.replace("us-east", "Pod", "shop", []);
  written = true;
  fleet.store.setCoverage("us-east", "Pod", "shop", { why: "unreachable", message: "gone" });
  expect(planned.all()).toEqual([service, copy]);
});

test("a change is noted when its grace period ends, unless the wait is over", () => {
  const plan = () => ({ holdings: [], ...(Date.now() < 2000 ? { changes: [], dueAt: 2000 } : { changes: [copy] }) });
  const [open, closed] = [new PlannedChanges(emptyFleet(), plan, []), new PlannedChanges(emptyFleet(), plan, [])];
  closed.close();
  vi.advanceTimersByTime(2000);
  expect([open.all(), closed.all()]).toEqual([[copy], []]);
});

test("what appears was created, and what a member held when it was first read was not", () => {
  const fleet = emptyFleet();
  let names = null;
  const plan = (reader) => {
    reader.read("us-east", "Pod", "shop");
    return {
      holdings: names ? [{ cluster: "us-east", kind: "EndpointSlice", names }] : [],
      changes: names?.includes(copy.name) ? [{ ...copy, action: "delete" }] : [],
    };
  };
  const planned = new PlannedChanges(fleet, plan, []);
  for (names of [["older"], ["older", copy.name]])
    fleet.store.setCoverage("us-east", "Pod", "shop", { why: "unreachable", message: names.join() });
  expect(planned.all()).toEqual([copy]);
});
