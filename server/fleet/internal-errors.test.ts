import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { parseObject } from "@/core/objects/kinds";
import { listServices } from "@/core/report/list";
import { report } from "@/core/report/report";
import { multiClusterService } from "@/lab/shapes/karmada";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { throwingRule } from "@/tests/support/faults";
import { ID, NOW, scene } from "@/tests/support/scene";
import { captureStderr } from "@/tests/support/stderr";
import { Timeline } from "@/tests/support/timeline";
import { asSeenWithout } from "../access/visibility";
import { renderOrFail } from "./diagnoses";
import { Monitor } from "./monitor";
import { diagnoseOnce } from "./read-diagnoses";

beforeEach(() => vi.useFakeTimers({ now: NOW }));
afterEach(() => vi.useRealTimers());

/** Beside the cart, a service that is broken because it has no Service. */
const withNeighbour = (base) => base.add(HUB, multiClusterService({ ...ID, name: "other" }, {}, true));

const rowsOf = (diagnoses) =>
  Object.fromEntries(
    listServices(diagnoses, {}).services.map(({ name, health, codes }) => [name, [health, ...codes].join(" ")]),
  );

const NEIGHBOUR = { other: "broken service-not-found" };

function watching(base) {
  const stderr = captureStderr();
  const fleet = Object.assign(withNeighbour(base).fleet(), { now: () => Date.now() });
  const monitor = new Monitor(fleet, 20_000);
  onTestFinished(() => monitor.close());
  const history = new Timeline();
  const healths = [];
  monitor.subscribe(() => {
    const [cart] = monitor.named(ID, false);
    history.see(cart, Date.now());
    if (healths.at(-1) !== cart.health) healths.push(cart.health);
  });
  const after = (ms) => {
    vi.advanceTimersByTime(ms);
    return rowsOf(monitor.all(Infinity));
  };
  after(100);
  const touch = () => fleet.store.put("a", parseObject("EndpointSlice", handWrittenSlice(ID, "empty", [])), true);
  const timeline = () => history.moments.map(({ text }) => String(text));
  return { fleet, monitor, after, touch, healths, timeline, stderr };
}

test("a rule that throws costs one service an internal error, until it works again", () => {
  const { after, touch, healths, timeline, stderr } = watching(scene());
  const { cure } = throwingRule("cart");
  touch();
  for (const ms of [100, 120_000]) expect(after(ms)).toEqual({ cart: "unknown internal-error", ...NEIGHBOUR });
  expect(stderr().match(/Internal error while diagnosing shop\/cart\.\nTypeError.*\n +at /g)).toHaveLength(1);

  cure();
  expect(after(30_100)).toEqual({ cart: "healthy", ...NEIGHBOUR });
  expect(healths).toEqual(["healthy", "unknown", "healthy"]);
  expect(timeline().filter((line) => /internal.error/.test(line))).toEqual([
    "Fairlead met an internal error while it diagnosed this service.",
    "Cleared: internal-error.",
  ]);
});

test("an alarm lasts through an internal error, and is neither cleared nor raised again", () => {
  const { monitor, after, touch, healths, timeline } = watching(scene({ gate: false }));
  const { cure } = throwingRule("cart");
  const before = timeline().length;
  touch();
  expect(after(60_000).cart).toBe("broken internal-error controller-not-running");
  expect(report(monitor.named(ID)[0]).asOf).toBeDefined();

  cure();
  expect(after(30_100).cart).toBe("broken controller-not-running");
  expect([healths, report(monitor.named(ID)[0]).asOf]).toEqual([["broken"], undefined]);
  expect(
    timeline()
      .slice(before)
      .filter((line) => /controller|turned|finalizer/i.test(line)),
  ).toEqual([]);
});

test("a service that broke during the error is not shown healthy for a moment at the cure", () => {
  const { fleet, after, healths } = watching(scene());
  const { cure } = throwingRule("cart");
  fleet.store.put("b", fleet.store.all("b", "EndpointSlice")[0], false);
  after(60_000);
  cure();
  after(32_000);
  expect(healths).toEqual(["healthy", "unknown", "broken"]);
});

test("a service stays listed while even the search for it throws, and goes if it is deleted during a fault", () => {
  const { fleet, after, touch } = watching(scene({ gate: false }));
  const read = fleet.read.bind(fleet);
  const spy = vi
    .spyOn(fleet, "read")
    .mockImplementation((...asked) => (asked[2] === "shop/cart" ? null.items : read(...asked)));
  touch();
  expect(after(100)).toEqual({ cart: "broken internal-error controller-not-running", ...NEIGHBOUR });
  expect(rowsOf(diagnoseOnce(fleet, undefined, 0))).toEqual({ cart: "unknown internal-error", ...NEIGHBOUR });

  spy.mockRestore();
  throwingRule("cart");
  fleet.store.put(HUB, fleet.store.read(HUB, "MultiClusterService", "shop/cart").items[0], false);
  expect(after(100)).toEqual(NEIGHBOUR);
});

test("a listener that throws keeps no other from hearing of a change", () => {
  const { fleet, monitor, after, touch, stderr } = watching(scene());
  const heard = [vi.fn(), vi.fn()];
  for (const [index, source] of [fleet.store, monitor].entries()) {
    source.subscribe(() => null.change);
    source.subscribe(heard[index]);
  }
  touch();
  after(100);
  for (const listener of heard) expect(listener).toHaveBeenCalledOnce();
  expect(stderr().match(/Internal error/g)).toHaveLength(2);
});

test("a single pass reports the other services, also where it is the report that throws", () => {
  const stderr = captureStderr();
  const fleet = withNeighbour(scene()).fleet();
  const [cart] = diagnoseOnce(fleet, ID, 0);
  const faultyReport = (diagnosis) => (diagnosis.flow.consumers[0].live ? null.rows : report(diagnosis));
  expect(renderOrFail(cart, faultyReport)).toMatchObject({ health: "unknown", codes: ["internal-error"] });
  expect(stderr()).toContain("Internal error while reporting on shop/cart.");

  throwingRule("cart");
  expect(rowsOf(diagnoseOnce(fleet, undefined, 0))).toEqual({ cart: "unknown internal-error", ...NEIGHBOUR });
});

test("a user who may not see a member is told of the error, and not of the alarms held for that member", () => {
  const { monitor, after, touch } = watching(scene().remove("b", "EndpointSlice"));
  const codesWithoutB = () => asSeenWithout(monitor.named(ID)[0], ["b"], 20_000).findings.map(({ code }) => code);
  throwingRule("cart");
  expect(codesWithoutB()).toEqual(["internal-error"]);
  touch();
  expect(after(100).cart).toMatch(/^broken internal-error slice/);
  expect(codesWithoutB()).toEqual(["internal-error"]);
});
