import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { currentViewer, requireViewers } from "./viewer";

test("in team mode each copy of the module knows the viewer, and throws where there is none", async () => {
  expect(currentViewer()).toBeUndefined();
  const runAs = requireViewers();
  vi.resetModules();
  const copy = await import("./viewer");
  const nameLater = () => setImmediate().then(() => copy.currentViewer().name);
  expect(await Promise.all(["reader", "editor"].map((name) => runAs({ name }, nameLater)))).toEqual([
    "reader",
    "editor",
  ]);
  expect(copy.currentViewer).toThrow("Nobody is signed in.");
});
