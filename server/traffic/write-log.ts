import { HUB } from "@/core/fleet/reader";
import type { Actor } from "../actor";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { logWrite } from "../log";
import type { Carrier } from "./carrier";

export type Wrote = (verb: "create" | "delete", carrier: Carrier, name: string) => void;

export const loggingFor =
  ({ controlPlane }: ConnectedFleet, { name: by }: Actor, service?: string): Wrote =>
  (verb, { kind, cluster, namespace }, name) =>
    logWrite({ by, verb, kind, namespace, name, service, cluster: cluster === HUB ? controlPlane : cluster });
