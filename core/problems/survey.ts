import type { ClusterView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { FleetReader, Unknown } from "../fleet/reader";

/** What one user can see of the fleet at one moment. */
export interface Survey {
  fleet: FleetReader;
  now: number;
  diagnoses: readonly Diagnosis[];
  /** Those of all services, where the user sees only some. They judge the feature gate, and are never named. */
  everyDiagnosis?: readonly Diagnosis[];
  /** Empty for a user who may not list Clusters. */
  clusters: ClusterView[];
  /** Why the control plane cannot be used at all. */
  hubProblem?: Unknown;
}
