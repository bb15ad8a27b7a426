import type { z } from "zod";
import type { Text } from "../language/text";
import type { state } from "./basics";
import type * as fleet from "./fleet";
import type * as history from "./history";
import type * as list from "./list";
import type * as problems from "./problems";
import type * as search from "./search";
import type * as service from "./service";
import type * as topology from "./topology";
import type * as traffic from "./traffic";

export type State = z.output<typeof state>;
export type FindingView = z.output<typeof service.finding>;
export type HopView = z.output<typeof service.hopResult>;
export type Deliverer = z.output<typeof service.deliverer>;
export type ProviderView = z.output<typeof service.provider>;
export type ConsumerView = z.output<typeof service.consumer>;
export type ConsumerSummary = ServiceSummary["consumers"][number];
export type EdgeView = z.output<typeof service.edge>;
export type UnreadView = z.output<typeof service.unread>;
export type Presence = z.output<typeof service.presence>;
export type EndpointView = z.output<typeof service.endpoint>;
export type ObjectView = z.output<typeof service.object>;
export type ServiceSummary = z.output<typeof service.summary>;
export type ServiceReport = z.output<typeof service.service>;
export type ServicePage = z.output<typeof list.servicePage>;
export type ClusterView = z.output<typeof fleet.cluster>;
export type ClusterProblem = z.output<typeof fleet.clusterProblem>;
export type ClusterReport = z.output<typeof fleet.clusterReport>;
export type DrainList = z.output<typeof fleet.drainList>;
export type DrainMark = DrainList["drains"][number];
export type FleetStatus = z.output<typeof fleet.status>;
export type Feed = z.output<typeof topology.feed>;
export type FeedPage = z.output<typeof topology.feedPage>;
export type Remark = z.output<typeof topology.remark>;
export type Topology = z.output<typeof topology.topology>;
export type TopologyNode = z.output<typeof topology.node>;
export type Arrow = z.output<typeof topology.arrow>;
export type ServiceRow = z.output<typeof topology.serviceRow>;
export type SelectionView = z.output<typeof topology.selection>;
export type Dependant = z.output<typeof topology.dependant>;
export type WhatIfView = z.output<typeof topology.whatIf>;
export type Hit = z.output<typeof search.hit>;
export type SearchResult = z.output<typeof search.searchResult>;
export type ProblemView = z.output<typeof problems.problem>;
export type ProblemPage = z.output<typeof problems.problemPage>;
export type KarmadaPart = z.output<typeof problems.karmadaPart>;
export type Sample = z.output<typeof history.sample>;
export type Moment = z.output<typeof history.moment>;
export type History = z.output<typeof history.history>;
export type Gap = z.output<typeof history.gap>;
export type ChangeView = z.output<typeof history.change>;
export type LeadUp = z.output<typeof history.leadUp>;
export type HistoryEntry = z.output<typeof history.entry>;
export type FleetHistory = z.output<typeof history.fleetHistory>;
export type TrafficCheck = z.output<typeof traffic.trafficCheck>;
export type TrafficResult = z.output<typeof traffic.trafficResult>;
export type FormOptions = z.output<typeof fleet.formOptions>;
export type ViewerView = z.output<typeof fleet.viewer>;

/** A context of the kubeconfig, as the browser may see it. */
export interface ContextOffer {
  name: string;
  server?: string;
  /** It has the member's name or API endpoint. That is a hint, and no check. */
  likely: boolean;
  /** Why it cannot be used. */
  problem?: Text;
}
