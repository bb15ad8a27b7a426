import type { Controller } from "../writes";
import { writeBoundWorks } from "./bound-works";
import { reportClusters } from "./cluster-status";
import { propagateCrds, propagateNamespaces } from "./cluster-wide";
import { collectForExports, collectForMultiClusterServices } from "./collection";
import { distributeDependencies } from "./dependencies";
import { dispatchSlices } from "./dispatch";
import { executeWorks } from "./execution";
import { deriveServices, importSlices } from "./imports";
import { followMultiClusterServices } from "./multi-cluster-service";
import { bindByPolicies } from "./policies";
import { schedule } from "./scheduler";

/** If two controllers want to write the same object, the one that is earlier in this list goes first. */
export const KARMADA_CONTROLLERS: Controller[] = [
  reportClusters,
  propagateNamespaces,
  propagateCrds,
  followMultiClusterServices,
  bindByPolicies,
  schedule,
  deriveServices,
  distributeDependencies,
  writeBoundWorks,
  collectForMultiClusterServices,
  collectForExports,
  dispatchSlices,
  importSlices,
  executeWorks,
];
