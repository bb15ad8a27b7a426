import type { Facts } from "../fleet/facts";
import type { Unknown } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import type { Cluster, ResourceBinding, Work } from "../objects/karmada";
import type { EndpointSlice, Service } from "../objects/kubernetes";
import type { Endpoint } from "../objects/slices";
import type { Declaration } from "./declaration";

/** A slice on its way through the control plane. */
export interface Carried {
  work: Work;
  slice: EndpointSlice;
}

interface Member {
  cluster: string;
  record?: Cluster;
  /** Why its Services or slices cannot be read. */
  unreadable?: Unknown;
  /** Null when it is known to be absent. */
  service: Service | null | undefined;
}

export interface Provider extends Member {
  /** From the member, or else from its collected Works. Undefined when neither tells. */
  sources?: EndpointSlice[];
  /** The sources were read in the member itself. */
  verified: boolean;
  collected?: Carried[];
  /** One for each address, ready or not. */
  endpoints: Endpoint[];
  ready: number | null;
}

export interface HeldSlice {
  slice: EndpointSlice;
  writer: "local" | "karmada" | "fairlead" | "foreign";
  /** The provider that a copy was made from. */
  provider?: string;
}

/** Where one slice stops on its way to a consumer. It is found by comparing each stage with the one before. */
export interface Break {
  stage: "collected" | "dispatched" | "delivered";
  fault: "absent" | "differs" | "refused" | "leftover";
  sliceName: string;
  /** The object at this stage, or the one that should be there. */
  object: { cluster: string; kind: "Work" | "EndpointSlice"; namespace: string; name: string };
  message?: string;
  since?: number;
}

/** One provider's endpoints in one consumer. */
export interface Link {
  provider: Provider;
  consumer: string;
  dispatched?: Carried[];
  /** Karmada's copies and ours in the consumer. Undefined when it cannot be read. */
  copies?: HeldSlice[];
  /** The consumer cannot be read, and our Works carry all of the provider's ready endpoints to it. */
  viaOurWork: boolean;
  /** Ready in the provider, and in no copy. */
  missing: Endpoint[];
  /** Ready in the provider, and in no copy of Karmada's. */
  missingFromKarmada: Endpoint[];
  /** Ready in a copy, but not in the provider. The consumer's routes show whether calls really go to it. */
  stale: Endpoint[];
  /** Worked out when asked for, as the engine never needs it. */
  breaks(): Break[];
}

type Liveness = "live" | "dead" | "unverified";

/** An address to which a consumer's kube-proxy sends calls. */
export interface Route {
  endpoint: Omit<Endpoint, "slice">;
  slice: EndpointSlice;
  /** The cluster that the address belongs to. */
  origin: string;
  liveness: Liveness;
  /** It leads to an endpoint that is ready in a provider. */
  expected: boolean;
}

/** Each is null where it cannot be known, or does not apply. */
export interface Counts {
  expected: number | null;
  usable: number | null;
  live: number | null;
  dead: number | null;
  unverified: number | null;
  missing: number | null;
}

/** The best endpoint that a consumer has. `doubted` means unverified, and in a cluster that is not ready. */
export type Supply = "live" | "terminating" | "unverified" | "doubted" | "none" | "unread";

export interface Consumer extends Member, Counts {
  slices?: HeldSlice[];
  links: Link[];
  supply: Supply;
  /** Of the usable endpoints, those of other clusters. */
  crossing: number;
  /** Of the live ones, those that no provider has ready, such as its own Pods where it is no provider. */
  unexpected: number;
  /** Worked out again when asked for, as a full mesh has too many to keep. */
  routes(): Route[];
}

/** The cluster that an address in a consumer's slice belongs to. */
export type OriginOf = (consumer: string, held: HeldSlice, address: string) => string;

export interface Flow<D extends Declaration = Declaration> {
  id: ServiceId;
  facts: Facts;
  /** The reads for the exported Service. They are `facts` again, unless a Clusternet import names another Service. */
  sourceFacts: Facts;
  originOf: OriginOf;
  declaration: D;
  providers: Provider[];
  consumers: Consumer[];
  /** The Works and bindings of this service. Undefined when they were not read. */
  works?: readonly Work[];
  bindings?: readonly ResourceBinding[];
}

/** A link before its breaks have been looked for. */
export type LinkState = Omit<Link, "breaks">;
