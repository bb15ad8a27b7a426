import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { targets } from "@/lab/shapes/karmada";
import { isCopy, isWork } from "@/tests/support/scene";
import { carryOut, drainable, edited, proposal } from "@/tests/support/scene-drain";
import { leftoversIn } from "./leftovers";

const consuming = () => drainable({ consumers: ["a", "c"] });
const isDispatched = (work) => isWork("a")(work) && !work.spec.suspendDispatching;

function leave(base) {
  edited(base).spec.consumerClusters = targets(["c"]);
  return base;
}

function leftovers(base) {
  const { count, removals } = leftoversIn(base.diagnose().flow, "a");
  return { count, removed: removals.map(({ cluster, seen }) => `${cluster}/${seen.metadata.name}`) };
}

test("a former consumer's copy is deleted only once its Work is gone, and its own slice never", () => {
  const base = leave(consuming());
  const [copy] = base.find("a", "EndpointSlice", isCopy);
  expect(leftovers(base)).toEqual({ count: 1, removed: [] });
  base.remove(HUB, "Work", isDispatched);
  expect(leftovers(base)).toEqual({ count: 1, removed: [`a/${copy.metadata.name}`] });
});

test("a consumer keeps a copy that has no Work", () => {
  expect(leftovers(consuming().remove(HUB, "Work", isDispatched))).toEqual({ count: 0, removed: [] });
});

test("nothing is deleted while the Works cannot be read", () => {
  const base = leave(consuming()).remove(HUB, "Work", isDispatched);
  expect(leftovers(base.hide(HUB, ["Work"]))).toEqual({ count: 1, removed: [] });
});

test("only a restore that takes the cluster off the consumers sweeps it", () => {
  function sweeps(base) {
    carryOut(base, "drain", "a");
    return proposal(base, "restore", "a").sweeps === true;
  }
  expect([sweeps(drainable()), sweeps(consuming())]).toEqual([true, false]);
});

test("the preview says that copies will be deleted, beside the restore's warnings", () => {
  const base = drainable();
  carryOut(base, "drain", "a");
  expect(proposal(base.setReady("a", false), "restore", "a").checks).toMatchObject([
    { key: "unfit", severity: "warning" },
    { severity: "info", message: "a stops being a consumer. Copies that Karmada leaves behind there are deleted." },
  ]);
});
