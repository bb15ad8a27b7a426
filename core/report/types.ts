import type { Code } from "../diagnosis/catalogue";
import type { Hop, Severity } from "../diagnosis/catalogue/entry";
import type { Evidence } from "../diagnosis/finding";
import type { Health } from "../diagnosis/health";
import type { Access, Unknown } from "../fleet/reader";
import type { ServiceId, ServiceKind } from "../fleet/service-id";
import type { Declaration } from "../flow/types";
import type { ServiceForm } from "../form/service-form";
import type { GatewayReport } from "../gateway/status";
import { msg, type Text } from "../language/text";

// These types are the JSON of the API and the CLI, in which a Text is a string. Fields may be added, and never removed or renamed.

export interface FindingView {
  code: Code;
  severity: Severity;
  rootCause: boolean;
  cluster?: string;
  summary: Text;
  title: Text;
  why: Text;
  fix: Text;
  hop: Hop;
  /** The consumers that feel it. Absent when all do. */
  consumers?: string[];
  evidence: Evidence;
  command: string;
  quote?: Text;
  converging: boolean;
  coveredByFairlead: boolean;
  /** The name of the change that the console can make to mend it. */
  repair?: Text;
}

export type State = "passed" | "failed" | "warning" | "waiting" | "unknown";

export const STATE_OF_HEALTH: Record<Health, State> = {
  broken: "failed",
  degraded: "warning",
  unknown: "unknown",
  healthy: "passed",
};

export const HEALTH_WORDS: Record<Health, Text> = {
  broken: msg`broken`,
  degraded: msg`degraded`,
  unknown: msg`unknown`,
  healthy: msg`healthy`,
};

export interface HopView {
  hop: Hop;
  state: Exclude<State, "warning">;
  detail: Text;
  byFairlead: boolean;
}

export type Deliverer = "Karmada" | "Fairlead";

export interface ProviderView {
  cluster: string;
  state: State;
  mode?: string;
  workload?: string;
  ready: number | null;
  total: number | null;
  /** Ready endpoints in Karmada's collected Works. */
  collected: number | null;
  /** False when the endpoints are known only from collected Works. */
  verified: boolean;
  /** Some other cluster consumes its endpoints. */
  feedsOthers: boolean;
  converging: boolean;
  deliveredBy: Deliverer[];
}

export interface ConsumerView {
  cluster: string;
  expected: number | null;
  usable: number | null;
  state: State;
  /** The name that a client calls. */
  dnsName: string;
  /** Remote endpoints that have arrived, of those that should. */
  arrived: number | null;
  remote: number | null;
  /** Endpoints that are still in use here, though gone from their provider. */
  stale: number;
  deliveredBy: Deliverer[];
  lastSyncedAt?: string;
  hops: HopView[];
  network: { notes: Text[]; command?: string };
}

export type Presence = "present" | "local" | "missing" | "unusable" | "stale" | "absent" | "unknown";

export interface EndpointView {
  address: string;
  pod?: string;
  hostname?: string;
  /** The name of this one Pod in the consumers, behind a headless Service. */
  dnsName?: string;
  provider: string;
  condition: "ready" | "not-ready" | "terminating" | "gone";
  verified: boolean;
  /** The other system that manages its slice. */
  managedBy?: string;
  /** By consumer. One that is not listed has the endpoint, ready or not as in the provider. */
  exceptions: Record<string, Exclude<Presence, "present">>;
}

export interface ObjectView {
  /** Names it in a request for its YAML. */
  key: string;
  cluster: string;
  kind: string;
  namespace?: string;
  name: string;
  role: Text;
  note?: Text;
  command: string;
}

export interface ServiceSummary extends ServiceId {
  health: Health;
  mode: Declaration["mode"];
  converging: boolean;
  syncing: boolean;
  verdict: { headline: Text; reason: Text };
  providers: Pick<ProviderView, "cluster" | "ready">[];
  consumers: Pick<ConsumerView, "cluster" | "expected" | "usable" | "state">[];
  codes: Code[];
}

export interface ServiceReport extends ServiceSummary {
  /** `title` names what stands between the providers and their clients. */
  controlPlane: { name: string; title: Text; state: State; lines: Text[] };
  /** For a service that asks for Fairlead's gateway. `address` is the `host:port` to call. */
  gateway?: { running: boolean | null; listeners: (GatewayReport["listeners"][number] & { address: string })[] };
  /** The kind of another service of the same name. */
  otherKind?: ServiceKind;
  /** The service as the form would describe it, where it can be edited there. */
  form?: ServiceForm;
  ports: string[];
  traits: Text[];
  providers: ProviderView[];
  consumers: ConsumerView[];
  findings: FindingView[];
  endpoints: EndpointView[];
  objects: ObjectView[];
  /** Kinds that could not be read, each with the command that would fetch them. */
  unread: { cluster: string; kinds: string[]; reason: Text; command: string }[];
}

export interface ClusterView {
  name: string;
  role: "control-plane" | "member";
  mode?: string;
  version?: string;
  ready: boolean | null;
  readyMessage?: string;
  taints: string[];
  networks: string[];
  route: Access["route"];
  context?: string;
  /** When the apiserver last answered. */
  heardAt?: string;
  problem?: Unknown;
}

export interface FleetStatus {
  controlPlane: string;
  source: "live" | "snapshot";
  /** The hub is a Kubernetes cluster without Karmada. */
  plainHub?: boolean;
  takenAt?: string;
  readOnly: boolean;
  /** A line shown on every page. */
  notice?: string;
  loading: boolean;
  problem?: Unknown;
}
