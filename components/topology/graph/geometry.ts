export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export const NODE = { width: 236, height: 92 };

export const contains = (box: Box, { x, y }: Point, margin = 0) =>
  Math.abs(x - box.x) < box.width / 2 + margin && Math.abs(y - box.y) < box.height / 2 + margin;

export const overlap = (a: Box, b: Box, margin = 0) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + margin && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + margin;

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

export function around(boxes: Box[], margin = 0): Box {
  const span = (axis: "x" | "y", size: "width" | "height") => {
    const least = Math.min(...boxes.map((box) => box[axis] - box[size] / 2));
    const most = Math.max(...boxes.map((box) => box[axis] + box[size] / 2));
    return [(least + most) / 2, most - least + 2 * margin] as const;
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}

/** The style of an element that fills the box. */
export const placed = ({ x, y, width, height }: Box) => ({ left: x - width / 2, top: y - height / 2, width, height });
