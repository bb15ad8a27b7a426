import { expect, test } from "vitest";
import { scene } from "@/tests/support/scene";
import { layOut } from "./layout";

const places = (base) =>
  layOut(base.report(), 900, undefined, false)
    .columns.flat()
    .map(({ id, x, y }) => ({ id, x, y }));

test("nothing moves when a fault appears", () => {
  expect(places(scene({ consumers: ["b", "c"] }).remove("c", "EndpointSlice"))).toEqual(
    places(scene({ consumers: ["b", "c"] })),
  );
});

test("with many consumers the healthy ones fold, and the broken and the chosen stay", () => {
  const consumers = [..."bcdefghijk"];
  const service = scene({ clusters: ["a", ...consumers], consumers })
    .remove("k", "EndpointSlice")
    .report();
  const shown = (expanded) =>
    layOut(service, 900, "j", expanded).columns[2].map(({ item }) => item.view?.cluster ?? item.hidden);
  expect(shown(false)).toEqual(["b", "c", "d", "j", "k", 5]);
  expect(shown(true)).toEqual(consumers);
});
