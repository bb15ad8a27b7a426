import { sum } from "es-toolkit";
import type { EdgeView, ProviderView, ServiceReport, State } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import type { Item } from "./layout";

export interface EdgeLook {
  state: State;
  label: Text;
  by?: string;
  test?: Worded<EdgeView>["test"];
}

/** Endpoints may cross an edge on which calls fail, and it must not look sound then. */
export const lineState = ({ state, test }: EdgeLook): State => (test?.state === "failed" ? "failed" : state);

/** Only our own gateway tells the health of its backends. */
function balanced({ cluster }: Worded<ProviderView>, gateway: Worded<ServiceReport>["gateway"]): EdgeLook {
  const backends =
    gateway?.listeners.flatMap(({ clusters }) => clusters.filter((each) => each.cluster === cluster)) ?? [];
  if (backends.length === 0) return { state: "waiting", label: "" };
  const [up, total] = [sum(backends.map((each) => each.up)), sum(backends.map((each) => each.total))];
  return { state: backendState({ up, total }), label: msg("{up} of {total} up", { up, total }) };
}

export const backendState = ({ up, total }: { up: number; total: number }): State =>
  total === 0 ? "waiting" : up === 0 ? "failed" : up < total ? "warning" : "passed";

/** What the edge between a node and the control plane says: the endpoints that cross it. */
export function edgeLook(item: Item, { syncing, mode, gateway, health }: Worded<ServiceReport>): EdgeLook {
  if (lookOf({ mode }).balancesConnections && item.role !== "folded")
    return item.role === "provider"
      ? balanced(item.view, gateway)
      : { state: gateway?.listeners.length && health !== "broken" ? "passed" : "waiting", label: "" };
  if (item.role !== "provider" && item.role !== "consumer")
    return { state: item.role === "folded" && item.troubled === 0 ? "passed" : "waiting", label: "" };
  const { edge, deliveredBy } = item.view;
  // An edge names who delivers its endpoints only where that could be Fairlead. Otherwise it is always Karmada.
  return { ...edge, by: ((syncing || deliveredBy.includes("Fairlead")) && deliveredBy.join(" + ")) || undefined };
}
