import type { MultiClusterService } from "../objects/karmada";
import type { BackendKind, Refusal } from "./status";

export interface PortRange {
  first: number;
  last: number;
}

export interface GatewaySettings {
  /** What clients are told to call. */
  address: string;
  bind: string;
  portRange: PortRange;
  podBackends: boolean;
  namespaces?: readonly string[];
}

export interface Target {
  /** An IP address, in its canonical form. */
  host: string;
  port: number;
  /** The endpoints that only this target leads to. Absent where each target leads to all of the cluster's. */
  endpoints?: number;
}

/** The ways into one provider, for one port. */
export interface Backends {
  cluster: string;
  kind: BackendKind;
  endpoints: number;
  targets: Target[];
}

export interface Listener {
  /** `namespace/name` */
  service: string;
  port: number;
  name?: string;
  clusters: Backends[];
}

/** What one service asks of the gateway, before the ports are shared out. */
export interface ServicePlan {
  service: string;
  mcs: MultiClusterService;
  listeners: Listener[];
  refusals: Refusal[];
}

/** Whether a target passes its health checks. */
export type IsUp = (cluster: string, target: Target) => boolean;
