// Only evidence clears a problem.
import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { lives, loseCopies, mend, oneService, texts } from "@/tests/support/night";

const endings = (night) =>
  night
    .fleet({ type: "problem" })
    .entries.toReversed()
    .map(({ problem }) => [problem.code, problem.ending]);

test("the loss of the consumer clears no problem", () => {
  const night = oneService()
    .change(loseCopies)
    .wait(10)
    .change((base) => base.hide("b"))
    .wait(30);
  expect(endings(night)).toEqual([
    ["slice-missing", undefined],
    ["cluster-unreadable", undefined],
  ]);
});

test("nor does the loss of the control plane, which is a gap", () => {
  const night = oneService()
    .change((base) => base.hide("a"))
    .wait(10)
    .change((base) => base.hide(HUB))
    .wait(30);
  expect(endings(night)).toEqual([
    ["cluster-unreadable", undefined],
    ["apiserver-down", undefined],
  ]);
  expect(night.story({ type: "problem" })[0]).toBe(
    "60 a cannot be read. It was still open when last seen, after 10 s.",
  );
  night.change((base) => base.reveal(HUB)).wait(10);
  expect(night.story({ type: "gap" })).toEqual([
    expect.stringMatching(/^70-100 Fairlead could not read the control plane/),
  ]);
  expect(night.strip()).toEqual([
    [0, 0],
    [60, 1],
    [70, null],
    [100, 1],
  ]);
  expect(endings(night)).toEqual([
    ["cluster-unreadable", undefined],
    ["apiserver-down", "cleared"],
  ]);
});

test("nor does the deletion of the service, whose history stays", () => {
  const night = oneService().change(loseCopies).wait(10);
  night.change((base) => {
    for (const kind of ["MultiClusterService", "Work", "ResourceBinding"]) base.remove(HUB, kind);
  });
  expect(endings(night.wait(10))).toEqual([["slice-missing", "deleted"]]);
  expect(lives(night.service()).at(-1)).toEqual([70, undefined]);
  expect(texts(night.service()).at(-1)).toBe("Nothing is left of it.");
});

test("nor does a deletion that hangs", () => {
  const night = oneService();
  const deletionTimestamp = new Date(night.now).toISOString();
  night.change((base) =>
    base.edit(HUB, "MultiClusterService", ({ metadata }) => Object.assign(metadata, { deletionTimestamp })),
  );
  night
    .wait(30)
    .change((base) => base.setPods("a", 2, { ready: false }).carry())
    .wait(30);
  expect(endings(night.change((base) => base.remove(HUB, "Service").remove("a", "Service")).wait(10))).toEqual([
    ["deletion-stuck", undefined],
    ["pods-not-ready", "deleted"],
  ]);
  expect(texts(night.service()).join()).not.toMatch(/Cleared|It turned healthy/);
});

test("nor does its going while another fault keeps the consumer broken", () => {
  const night = oneService().change(loseCopies).wait(10);
  night.change((base) => base.remove("b", "Service")).wait(30);
  expect(endings(night).map(([, ending]) => ending)).toEqual([undefined, undefined]);
  night.change(mend).wait(10);
  expect(night.service().samples.at(-1).health).toBe("broken");
  expect(endings(night).map(([, ending]) => ending)).toEqual(["replaced", undefined]);
});

test("nor does a restart after which the consumer cannot be read", () => {
  const night = oneService()
    .change(loseCopies)
    .wait(10)
    .kill()
    .wait(30)
    .change((base) => base.hide("b"));
  night.start().wait(10);
  expect(endings(night)).toEqual([
    ["slice-missing", "unconfirmed"],
    ["cluster-unreadable", undefined],
  ]);
  expect(texts(night.service()).join()).not.toMatch(/Cleared|It turned healthy/);
  night.change((base) => mend(base.reveal("b"))).wait(5);
  expect(texts(night.service())).toContain("Cleared: slice-missing in b.");
});
