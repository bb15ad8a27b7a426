import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import { Fragment } from "react";
import { TEXT } from "../ui/tone";
import { type EdgeLook, lineState } from "./edge-label";
import { EdgeBadge } from "./flow-edge";
import { type FlowNodeType, NodeBody } from "./flow-node";

export interface Layer {
  heading: string;
  nodes: { id: string; data: FlowNodeType["data"]; edge: EdgeLook }[];
}

const Arrow = ({ edge }: { edge: EdgeLook }) => (
  <span className="flex min-h-9 items-center justify-center gap-1">
    <ArrowDown aria-hidden className={clsx("size-4", TEXT[lineState(edge)])} />
    <EdgeBadge look={edge} />
  </span>
);

/** The graph from top to bottom, for a screen that is too narrow for its three columns. */
export function FlowStack({ layers }: { layers: Layer[] }) {
  return (
    <div className="flex flex-col px-3 pb-3">
      {layers.map(({ heading, nodes }, layer) => (
        <Fragment key={heading}>
          <span
            className={clsx(
              "pt-3 text-[11px] font-semibold tracking-wider text-muted uppercase",
              layer === 0 && "pb-3",
              layer === 1 && "sr-only",
            )}
          >
            {heading}
          </span>
          <div className="flex flex-wrap gap-x-2">
            {nodes.map(({ id, data, edge }) => (
              <div key={id} className="flex min-w-0 grow basis-36 flex-col">
                {layer === 2 && <Arrow edge={edge} />}
                <div className="grid grow grid-cols-1 *:py-2.5">
                  <NodeBody {...data} />
                </div>
                {layer === 0 && <Arrow edge={edge} />}
              </div>
            ))}
          </div>
        </Fragment>
      ))}
    </div>
  );
}
