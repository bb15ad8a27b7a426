import { HUB } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import type { PreflightContext } from "@/core/form/proposal";
import type { Fleet } from "../fleet/fleet";

/** What a preflight needs of the whole fleet. Nothing is told of the `hidden` members. */
export function preflightContext(
  fleet: Fleet,
  settings: Pick<PreflightContext, "syncNamespaces" | "maySee" | "flows" | "author">,
  hidden: string[] = [],
): PreflightContext {
  const all = <K extends "MultiClusterService" | "Service">(cluster: string, kind: K) => {
    // A fleet that fetches only what is asked for needs this read.
    fleet.read(cluster, kind, CLUSTER_TOPIC);
    return fleet.store.all(cluster, kind);
  };
  return {
    ...settings,
    multiClusterServices: all(HUB, "MultiClusterService"),
    servicesIn: (cluster) => (hidden.includes(cluster) ? [] : all(cluster, "Service")),
  };
}
