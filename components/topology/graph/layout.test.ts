import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { curveBetween, pointOn } from "./curves";
import { contains, overlap } from "./geometry";
import { placeLabels } from "./labels";
import { layOut } from "./layout";

const fleet = (size, regions) =>
  range(size).map((index) => ({ id: `m${index}`, lane: regions ? `r${index % regions}` : undefined }));
const pairsOf = (items) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));

const FLEETS = [
  ...[1, 2, 3, 6, 7, 12, 16, 17].flatMap((size) => [0, 1, 3, 8].map((regions) => [size, regions])),
  [100, 8],
];

test.each(FLEETS)("%i clusters in %i regions each have room, on their own region's ground alone", (size, regions) => {
  for (const shape of ["wide", "tall"]) {
    const members = fleet(size, regions);
    const { nodes, lanes } = layOut(members, shape);
    expect(pairsOf([...nodes.values()]).filter(([a, b]) => overlap(a, b, 30))).toEqual([]);
    for (const { id, lane } of members) {
      const under = [...lanes].filter(([, ground]) => ground.some((box) => overlap(box, nodes.get(id))));
      expect(under.map(([name]) => name)).toEqual(lane ? [lane] : []);
    }
    expect(layOut(members, shape).nodes).toEqual(nodes);
  }
});

test.each([
  [3, 0],
  [3, 3],
  [6, 3],
  [12, 0],
  [12, 3],
])("in a mesh of %i clusters in %i regions, no arrow runs under a node or on its way back", (size, regions) => {
  const layout = layOut(fleet(size, regions), "wide");
  for (const [a, b] of pairsOf([...layout.nodes.keys()])) {
    const curves = [curveBetween(layout, a, b), curveBetween(layout, b, a)];
    const points = curves.flatMap((curve) => range(1, 20).map((step) => pointOn(curve, step / 20)));
    expect(
      [...layout.nodes].filter(([, box]) => points.some((point) => contains(box, point))),
      `${a} ${b}`,
    ).toEqual([]);
    const [there, back] = curves.map((curve) => pointOn(curve, 0.5));
    expect(Math.hypot(there.x - back.x, there.y - back.y)).toBeGreaterThan(20);
  }
});

test.each([3, 4, 6])("in a mesh of %i clusters, every arrow has a label that covers no node and no other", (size) => {
  const layout = layOut(fleet(size, 3), "wide");
  const wanted = pairsOf([...layout.nodes.keys()])
    .flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ])
    .map(([from, to]) => ({
      key: `${from} ${to}`,
      curve: curveBetween(layout, from, to),
      texts: ["12 of 20", "12/20"],
      signed: false,
    }));
  const obstacles = [...layout.nodes.values()];
  const places = placeLabels(
    wanted,
    { obstacles, bounds: layout.bounds },
    wanted.map(({ curve }) => curve),
  );
  expect(places.size).toBe(wanted.length);
  const boxes = [...obstacles, ...[...places.values()].map(({ box }) => box)];
  expect(pairsOf(boxes).filter(([a, b]) => overlap(a, b))).toEqual([]);
});
