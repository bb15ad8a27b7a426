import type * as result from "../api/result";
import type * as report from "../api/types";
import type * as change from "../change/types";
import type * as proposal from "../form/proposal";
import type { Worded } from "../language/text";
import type * as preview from "../plan/preview";

// The same types once their messages are strings in one language, as the browser and the terminal get them.

export type ServiceReport = Worded<report.ServiceReport>;
export type ServiceSummary = Worded<report.ServiceSummary>;
export type FindingView = Worded<report.FindingView>;
export type ConsumerView = Worded<report.ConsumerView>;
export type ProviderView = Worded<report.ProviderView>;
export type ConsumerSummary = Worded<report.ConsumerSummary>;
export type HopView = Worded<report.HopView>;
export type ObjectView = Worded<report.ObjectView>;
export type ClusterView = Worded<report.ClusterView>;
export type FleetStatus = Worded<report.FleetStatus>;
export type ClusterProblem = Worded<report.ClusterProblem>;
export type ClusterReport = Worded<report.ClusterReport>;
export type History = Worded<report.History>;
export type Hit = Worded<report.Hit>;
export type Check = Worded<proposal.Check>;
export type Review = Worded<change.Review>;
export type Committed = Worded<change.Committed>;
export type ChangeView = Worded<preview.ChangeView>;
export type ClusterPreview = Worded<preview.ClusterPreview>;
export type ClusterResult = Worded<preview.ClusterResult>;
export type SyncPreview = Worded<preview.SyncPreview>;
export type SyncOutcome = Worded<preview.SyncOutcome>;
export type Failure = Worded<result.Failure>;
export type Result<T> = result.Result<Worded<T>, Failure>;
export type ServicePage = Worded<report.ServicePage>;
export type ViewerView = Worded<report.ViewerView>;
