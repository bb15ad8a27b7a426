import { msg, type Text } from "@/core/language/text";
import { ratio } from "@/core/language/words";
import type { ProviderView, State } from "@/core/report/types";
import type { ConsumerView, ServiceReport } from "@/core/report/views";
import { sum } from "@/core/util/collections";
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

/** Only our own gateway tells the health of its backends. */
function balanced({ cluster }: ProviderView, gateway: ServiceReport["gateway"]): EdgeLook {
  const backends =
    gateway?.listeners.flatMap(({ clusters }) => clusters.filter((each) => each.cluster === cluster)) ?? [];
  if (backends.length === 0) return { state: "waiting", label: "" };
  const [up, total] = [sum(backends.map((each) => each.up)), sum(backends.map((each) => each.total))];
  return { state: backendState({ up, total }), label: msg`${ratio(up, total)} up` };
}

export const backendState = ({ up, total }: { up: number; total: number }): State =>
  total === 0 ? "waiting" : up === 0 ? "failed" : up < total ? "warning" : "passed";

/** What the edge between a node and the control plane says: the endpoints that cross it. */
export function edgeLook(item: Item, { syncing, mode, gateway }: ServiceReport): EdgeLook {
  if (mode === "load-balancer" && item.role !== "folded")
    return item.role === "provider"
      ? balanced(item.view, gateway)
      : { state: gateway?.listeners.length ? "passed" : "waiting", label: "" };
  if (item.role === "provider") return outbound(item.view, byWhom(item.view, syncing));
  if (item.role === "consumer") return inbound(item.view, byWhom(item.view, syncing));
  return { state: item.role === "folded" && item.troubled === 0 ? "passed" : "waiting", label: "" };
}
