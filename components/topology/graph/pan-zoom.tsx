import { ReactFlow, ReactFlowProvider, useReactFlow, type Viewport, ViewportPortal } from "@xyflow/react";
import { clamp } from "es-toolkit";
import { Maximize, Minus, Plus } from "lucide-react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, useLayoutEffect, useState } from "react";
import { useUrlState } from "../../data/use-url-state";
import { useSize } from "../../flow-graph/canvas";
import { useT } from "../../language/use-t";
import type { Box } from "./geometry";

const ZOOM = { least: 0.1, most: 2.5, fitted: 1.15, legible: 0.45, step: 1.3 };
const MARGIN = 18;
const KEY_STEP = 80;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The point of the drawing that is in the middle of the frame, so that a link shows the same place in any window. */
type Camera = Viewport;

function parseCamera(text: string): Camera | undefined {
  const [x = NaN, y = NaN, zoom = NaN] = text.split(",").map(Number);
  return [x, y, zoom].every(Number.isFinite) ? { x, y, zoom: clamp(zoom, ZOOM.least, ZOOM.most) } : undefined;
}

const formatCamera = ({ x, y, zoom }: Camera) => [Math.round(x), Math.round(y), Number(zoom.toFixed(3))].join();

interface Props {
  /** What Fit brings into view. */
  bounds: Box;
  onBackgroundClick(): void;
  children: ReactNode;
}

function Frame({ bounds, onBackgroundClick, children }: Props) {
  const t = useT();
  const { frame, width = 0, height = 0 } = useSize();
  const { setViewport, viewportInitialized } = useReactFlow();
  const measured = viewportInitialized && width > 0;
  const [shown, setShown] = useState(false);
  const [at, setAt] = useUrlState("at");
  const fitting = Math.min((width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height);
  const camera = parseCamera(at) ?? { x: bounds.x, y: bounds.y, zoom: clamp(fitting, ZOOM.least, ZOOM.fitted) };
  const { x, y, zoom } = camera;

  useLayoutEffect(() => {
    if (!measured) return;
    void setViewport({ x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom });
    setShown(true);
  }, [measured, setViewport, width, height, x, y, zoom]);

  const panBy = (right: number, down: number) => setAt(formatCamera({ x: x + right / zoom, y: y + down / zoom, zoom }));
  const zoomBy = (factor: number) => setAt(formatCamera({ x, y, zoom: clamp(zoom * factor, ZOOM.least, ZOOM.most) }));

  function onMoveEnd(gesture: unknown, viewport: Viewport) {
    const moved = {
      ...viewport,
      x: (width / 2 - viewport.x) / viewport.zoom,
      y: (height / 2 - viewport.y) / viewport.zoom,
    };
    // A click is also a gesture, and must not end the fitting.
    if (gesture && (moved.zoom !== zoom || Math.hypot(moved.x - x, moved.y - y) * zoom > 2)) setAt(formatCamera(moved));
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    panBy(direction[0] * KEY_STEP, direction[1] * KEY_STEP);
  }

  /** Brings what the keyboard reaches into view. */
  function onFocus({ target }: FocusEvent<HTMLElement>) {
    if (!frame.current || !target.matches(".react-flow__viewport :focus-visible")) return;
    const [outer, inner] = [frame.current.getBoundingClientRect(), target.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom)
      setAt(
        formatCamera({
          x: target.offsetLeft + target.offsetWidth / 2,
          y: target.offsetTop + target.offsetHeight / 2,
          zoom,
        }),
      );
  }

  const controls = [
    { label: t("Zoom in"), Icon: Plus, act: () => zoomBy(ZOOM.step) },
    { label: t("Zoom out"), Icon: Minus, act: () => zoomBy(1 / ZOOM.step) },
    { label: t("Fit to the window"), Icon: Maximize, act: () => setAt("") },
  ];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys and the focus of the buttons within
    <div
      ref={frame}
      onKeyDown={onKeyDown}
      onFocus={onFocus}
      data-far={zoom < ZOOM.legible || undefined}
      className="group relative min-h-0 grow [--ground:light-dark(var(--color-well),var(--color-page))]"
    >
      <div className="absolute inset-0 [&_.react-flow\_\_attribution]:translate-x-4">
        <ReactFlow
          minZoom={ZOOM.least}
          maxZoom={ZOOM.most}
          zoomOnDoubleClick={false}
          panActivationKeyCode={null}
          deleteKeyCode={null}
          selectionKeyCode={null}
          attributionPosition="bottom-left"
          onMoveEnd={onMoveEnd}
          onPaneClick={onBackgroundClick}
        >
          <ViewportPortal>{shown && children}</ViewportPortal>
        </ReactFlow>
      </div>
      <div className="absolute right-2.5 bottom-2.5 flex divide-x divide-line rounded-lg border border-line bg-card shadow-xs">
        {controls.map(({ label, Icon, act }) => (
          <button
            key={label}
            type="button"
            title={label}
            aria-label={label}
            onClick={act}
            className="grid size-8 place-items-center text-muted hover:text-ink"
          >
            <Icon aria-hidden className="size-4" />
          </button>
        ))}
      </div>
    </div>
  );
}

/** A drawing that can be dragged and zoomed. Until it is, it stays fitted to its frame. */
export const PanZoom = (props: Props) => (
  <ReactFlowProvider>
    <Frame {...props} />
  </ReactFlowProvider>
);
