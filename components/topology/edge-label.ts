import type { ConsumerView, ProviderView, State } from "@/core/report/types";
import { ratio } from "@/core/util/words";
import type { Item } from "./layout";

export interface EdgeLook {
  state: State;
  label: string;
  by?: string;
}

const byWhom = ({ deliveredBy }: ProviderView | ConsumerView) =>
  deliveredBy.includes("Fairlead") ? deliveredBy.join(" + ") : undefined;

function outbound(view: ProviderView): EdgeLook {
  const { ready, collected, state } = view;
  const by = byWhom(view);
  if (ready === null) return { state: "unknown", label: "?" };
  if (ready === 0) return { state: "waiting", label: "0" };
  if (!view.verified) return { state: "unknown", label: `${ready} unverified`, by };
  if (by || collected === null || collected === ready || !view.feedsOthers)
    return { state: "passed", label: String(ready), by };
  return { state: state === "waiting" || view.converging ? "waiting" : "failed", label: ratio(collected, ready) };
}

function inbound(view: ConsumerView): EdgeLook {
  const { arrived, remote, stale, state } = view;
  const by = byWhom(view);
  if (arrived === null) return { state: "unknown", label: "?", by };
  if (stale > 0 && state !== "waiting")
    return { state: "failed", label: arrived === remote ? `${stale} dead` : ratio(arrived, remote), by };
  if (remote === null || arrived === remote)
    return { state: arrived === 0 ? "waiting" : "passed", label: String(arrived), by };
  return { state: state === "waiting" ? "waiting" : "failed", label: ratio(arrived, remote), by };
}

/** What the edge between a node and the control plane says: the endpoints that cross it. */
export function edgeLook(item: Item): EdgeLook {
  if (item.role === "provider") return outbound(item.view);
  if (item.role === "consumer") return inbound(item.view);
  return { state: item.role === "folded" && item.troubled === 0 ? "passed" : "waiting", label: "" };
}
