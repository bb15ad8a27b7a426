import type * as change from "../change/types";
import type { Worded } from "../language/text";
import type * as preview from "../plan/preview";
import type * as result from "../util/result";
import type * as fleet from "./fleet";
import type * as history from "./history";
import type * as search from "./search";
import type * as report from "./types";

// The same types once their messages are strings in one language, as the browser and the terminal get them.

export type ServiceReport = Worded<report.ServiceReport>;
export type ServiceSummary = Worded<report.ServiceSummary>;
export type FindingView = Worded<report.FindingView>;
export type ConsumerView = Worded<report.ConsumerView>;
export type HopView = Worded<report.HopView>;
export type ObjectView = Worded<report.ObjectView>;
export type ClusterView = Worded<report.ClusterView>;
export type FleetStatus = Worded<report.FleetStatus>;
export type ClusterProblem = Worded<fleet.ClusterProblem>;
export type ClusterReport = Worded<fleet.ClusterReport>;
export type History = Worded<history.History>;
export type Hit = Worded<search.Hit>;
export type Check = Worded<change.Check>;
export type Review = Worded<change.Review>;
export type Committed = Worded<change.Committed>;
export type ChangeView = Worded<preview.ChangeView>;
export type ClusterPreview = Worded<preview.ClusterPreview>;
export type ClusterResult = Worded<preview.ClusterResult>;
export type SyncPreview = Worded<preview.SyncPreview>;
export type SyncOutcome = Worded<preview.SyncOutcome>;
export type Failure = Worded<result.Failure>;
export type Result<T> = result.Result<Worded<T>, Failure>;
