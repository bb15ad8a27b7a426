import { msg, type Text } from "@/core/language/text";
import { ratio } from "@/core/language/words";
import type { ProviderView, State } from "@/core/report/types";
import type { ConsumerView } from "@/core/report/views";
import type { Item } from "./layout";

export interface EdgeLook {
  state: State;
  label: Text;
  by?: string;
}

/** Karmada goes without saying, unless the service is synced and an edge could be either's. */
const byWhom = ({ deliveredBy }: ProviderView | ConsumerView, syncing: boolean) =>
  ((syncing || deliveredBy.includes("Fairlead")) && deliveredBy.join(" + ")) || undefined;

function outbound(view: ProviderView, by: string | undefined): EdgeLook {
  const { ready, collected, state } = view;
  if (ready === null) return { state: "unknown", label: "?" };
  if (ready === 0) return { state: "waiting", label: "0" };
  if (!view.verified) return { state: "unknown", label: msg`${ready} unverified`, by };
  if (view.deliveredBy.includes("Fairlead") || collected === null || collected === ready || !view.feedsOthers)
    return { state: "passed", label: String(ready), by };
  return {
    state: state === "waiting" || view.converging ? "waiting" : "failed",
    label: collected > ready ? msg`${collected - ready} dead` : ratio(collected, ready),
  };
}

function inbound(view: ConsumerView, by: string | undefined): EdgeLook {
  const { arrived, remote, stale, state } = view;
  if (arrived === null) return { state: "unknown", label: "?", by };
  if (stale > 0 && state !== "waiting")
    return { state: "failed", label: arrived === remote ? msg`${stale} dead` : ratio(arrived, remote), by };
  if (remote === null || arrived === remote)
    return { state: arrived === 0 ? "waiting" : "passed", label: String(arrived), by };
  return { state: state === "waiting" ? "waiting" : "failed", label: ratio(arrived, remote), by };
}

/** What the edge between a node and the control plane says: the endpoints that cross it. */
export function edgeLook(item: Item, syncing: boolean): EdgeLook {
  if (item.role === "provider") return outbound(item.view, byWhom(item.view, syncing));
  if (item.role === "consumer") return inbound(item.view, byWhom(item.view, syncing));
  return { state: item.role === "folded" && item.troubled === 0 ? "passed" : "waiting", label: "" };
}
