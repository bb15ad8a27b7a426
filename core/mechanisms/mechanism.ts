import type { ServiceReport } from "../api/types";
import type { Code } from "../findings/catalogue";
import type { Hop } from "../findings/catalogue/scope";
import type { Draft, Finding, Rule, Wordings } from "../findings/finding";
import type { Standing } from "../findings/standing";
import type { Facts } from "../fleet/facts";
import type { FleetReader, Unknown } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import type { Declaration } from "../flow/declaration";
import type { Break, Consumer, Flow, LinkState, Provider, Supply } from "../flow/types";
import type { Check, PreflightContext, Proposal, Repair } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import type { Text } from "../language/text";
import type { FleetObject, Kind } from "../objects/kinds";
import type { EndpointSlice, Service } from "../objects/kubernetes";
import type { Look } from "./look";

// What shared code asks of a mechanism. No member is optional unless leaving it out is safe, so the compiler names
// what a new mechanism lacks.

export interface Mechanism<D extends Declaration = Declaration> {
  look: Look;
  discovery: Discovery;
  /** Undefined where the objects ask for another mechanism of the same kind. */
  declare(facts: Facts): D | undefined;
  /** The Service that the members should have. Undefined once what it is made from is gone. */
  wantedService(declaration: D): Service | undefined;
  tracing: Tracing<D>;
  diagnosing: Diagnosing<D>;
  syncing: Syncing<D>;
  viewing: Viewing<D>;
  /** Null where the form can neither create nor edit such a service. */
  authoring: Authoring<D> | null;
  /** Null where Fairlead can take no provider out. */
  draining: Draining<D> | null;
  removalOf(flow: Flow<D>): Removal;
  repairs: Repairs<D>;
}

export interface Discovery {
  /** Whether a service of this kind, on this hub, may be the mechanism's. */
  appliesTo(fleet: FleetReader, id: ServiceId): boolean;
  /** Which of the kinds that declare the service are created in the members. The others are on the hub. */
  kindsInMembers: Kind[];
}

interface Tracing<D extends Declaration> {
  /** A cluster that both provides and consumes gets copies of its own slices too. */
  copiesOwnSlices: boolean;
  /** Where the provider's slices stop on their way to the consumer. */
  findBreaks(facts: Facts, declaration: D, link: LinkState): Break[];
}

interface Diagnosing<D extends Declaration> {
  /** They run beside the shared rules. */
  rules: Rule<D>[];
  wordings: Wordings;
  /** Karmada collects its slices only with the MultiClusterService feature gate. */
  needsFeatureGate: boolean;
  /** Whether a service that has opted in is at risk while no engine runs. */
  needsEngine(flow: Flow<D>): boolean;
  /** Why it may have providers or consumers beyond those that are known. */
  whyListsIncomplete(flow: Flow<D>): Unknown | undefined;
  /** Whether enough was read to call a copy in some cluster unwanted. */
  knowsPlacement(flow: Flow<D>): boolean;
  /** What calls to the service as a whole can reach. Undefined where it is placed in no cluster. */
  supplyOfWhole(flow: Flow<D>, drafts: Draft[]): Supply | undefined;
}

export interface HubClaim {
  reason: Text;
  /** Set where the claim is assumed, because what would show it cannot be read. */
  unknown?: Unknown;
}

export interface Syncing<D extends Declaration = Declaration> {
  /** The members that should have the wanted Service. */
  receiversOf(flow: Flow<D>): (Provider | Consumer)[];
  /** Why the absence of the wanted Service proves nothing. The engine then plans nothing. */
  whyServiceUnknown(flow: Flow<D>): Unknown | undefined;
  /** Why a cluster's absence from the lists proves nothing. The engine then removes nothing. */
  whyListsUnknown(flow: Flow<D>): Unknown | undefined;
  /** Why there is nothing to deliver although sync was asked for. */
  whyIdle(declaration: D): { code: "no-service" | "not-allowed"; reason: Text } | undefined;
  /** Whether the Service in a cluster is the hub's to deliver, and so not ours to write or remove. */
  claimOn(flow: Flow<D>, cluster: string): HubClaim | undefined;
  /** The engine creates no Service in a tainted cluster. */
  obeysTaints: boolean;
  /** Whether the engine should wait out the grace period before it creates the Service. */
  hubMayDeliver(declaration: D): boolean;
  words: SyncWords;
}

/** The reasons that the preview gives for a write, or for holding one back. */
interface SyncWords {
  serviceGone: Text;
  declarationGone: Text;
  serviceDiffers: Text;
  /** `seenAbsent` is false for a member that cannot be read. */
  serviceLacking(seenAbsent: boolean): Text;
  listsUnknown: Text;
  noLongerReceiver: Text;
  noRoute(cluster: string): Text;
  uncarried(missing: number, provider: string): Text;
  /** Where having no consumer leaves the engine nothing to do. */
  noConsumers?: Text;
  /** Where a Service that is created in a provider brings endpoints to copy. */
  slicesFollow?: Text;
}

export interface Viewing<D extends Declaration = Declaration> {
  hops: readonly Hop[];
  /** The hub's kinds that a full diagnosis reads. */
  hubKinds: Kind[];
  /** The hub's state is unknown without its Works. */
  showsWorks: boolean;
  /** The title and the lines of the graph's middle node. `cause` is the first root cause that lies there. */
  hubTitle(flow: Flow<D>, findings: Finding[]): Text;
  hubLines(flow: Flow<D>, findings: Finding[], cause: Finding | undefined): Text[];
  /** The verdict's headline, where there is no consumer to speak of. */
  effectWithoutConsumers(flow: Flow<D>, whole: Partial<Standing>, findings: Finding[]): Text;
  gatewayOf(flow: Flow<D>, findings: Finding[]): ServiceReport["gateway"];
  /** What uses the service from outside the members, where that is known. */
  servesOf?(declaration: D): ServiceReport["serves"];
  /** The control plane's copies of a provider's slices, where its users read those and not the Works. */
  hubCopiesOf?(flow: Flow<D>, provider: Provider): EndpointSlice[] | undefined;
  traitsOf(declaration: D): Text[];
  whyConsumer(declaration: D, cluster: string): Text;
  /** Shown where the hub would know of a system that joins pod networks, and knows of none. */
  noNetworkNote?: Text;
}

/** The service as it would be after a change, for the preflight to diagnose. */
export interface WouldBe {
  fleet: FleetReader;
  /** The engine's writes are yet to be laid over `fleet`. */
  leftToEngine?: boolean;
  revise?(findings: Finding[]): Finding[];
  /** All checks in their order, given those that come from the findings. */
  checks(flow: Flow, ofFindings: Check[]): Check[];
  /** What the graph's middle node says in place of the usual. */
  hub?: { title?: Text; lines: Text[] };
}

/** It has no `wouldBe` where it is blocked from the start. */
export type Authored = Proposal & { wouldBe?: WouldBe };

export interface Authoring<D extends Declaration = Declaration> {
  /** The form that describes the service as it is. Undefined where the form cannot. */
  describe(flow: Flow<D>): ServiceForm | undefined;
  create(facts: Facts, form: ServiceForm, context: PreflightContext): Authored;
  edit(flow: Flow<D>, from: ServiceForm, to: ServiceForm, context: PreflightContext): Authored;
}

/** Something other than a consumer that uses a service's endpoints. */
export interface OutsideUser {
  name: Text;
  /** How many endpoints of a cluster it uses. Null where that cannot be read now. */
  endpointsOf(cluster: string): number | null;
}

/** Neither edit is asked for while the record of drains is invalid or cannot be read. */
export interface Draining<D extends Declaration = Declaration> {
  /** It has no operations where the cluster is out already. */
  drain(flow: Flow<D>, cluster: string, mark: { by: string; at: string }): Proposal;
  /** It is asked for only where the cluster's drain is recorded. */
  restore(flow: Flow<D>, cluster: string): Proposal;
  /** Whether the hub could still send the drained cluster's endpoints out again. */
  mayReturn?(flow: Flow<D>, cluster: string): boolean;
  /** For a mechanism that has no consumers. Undefined where Fairlead cannot see into what uses the service. */
  outsideUserOf?(flow: Flow<D>): OutsideUser | undefined;
}

export interface Removal {
  /** In the order in which they are deleted. */
  objects: FleetObject[];
  effects: Text[];
}

export type Repairer<D extends Declaration = Declaration> = (flow: Flow<D>, finding: Finding) => Repair | undefined;
export type Repairs<D extends Declaration = Declaration> = { [C in Code]?: Repairer<D> };
