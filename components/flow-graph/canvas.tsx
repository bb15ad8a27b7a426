import { type Edge, type Node, Position, ReactFlow, type ReactFlowProps } from "@xyflow/react";
import { useLayoutEffect, useRef, useState } from "react";

/** The size of a frame, which is undefined until it has been measured in the browser. */
export function useSize() {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  const [height, setHeight] = useState<number>();
  useLayoutEffect(() => {
    const measure = () => {
      setWidth(frame.current?.clientWidth ?? 0);
      setHeight(frame.current?.clientHeight ?? 0);
    };
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { frame, width, height };
}

export function useWidth(least: number) {
  const { frame, width } = useSize();
  return { frame, width: width === undefined ? undefined : Math.max(least, width) };
}

/** With sizes and handles given, edges are drawn at once and never wait for a node to be measured. */
export const fixedSize = (width: number, height: number): Partial<Node> => ({
  width,
  height,
  measured: { width, height },
  handles: [
    { type: "target", position: Position.Left, x: 0, y: height / 2, width: 0, height: 0 },
    { type: "source", position: Position.Right, x: width, y: height / 2, width: 0, height: 0 },
  ],
});

/** A graph that cannot be panned or zoomed, so that the mouse wheel scrolls the page. */
export function Canvas<N extends Node, E extends Edge>(props: ReactFlowProps<N, E>) {
  return (
    <ReactFlow
      {...props}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      panOnDrag={false}
      zoomOnScroll={false}
      zoomOnPinch={false}
      zoomOnDoubleClick={false}
      preventScrolling={false}
      panActivationKeyCode={null}
      zoomActivationKeyCode={null}
      deleteKeyCode={null}
    />
  );
}

export const ColumnHeading = ({ left, children }: { left?: number; children: string }) => (
  <span className="absolute top-4 text-[11px] font-semibold tracking-wider text-muted uppercase" style={{ left }}>
    {children}
  </span>
);
