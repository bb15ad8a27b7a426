import type { CrossCluster } from "../../flow/declaration";
import { msg } from "../../language/text";
import { findBreaks, stagesOf } from "../common/karmada-breaks";
import { MCS_VIEW } from "../common/karmada-view";
import { MCS_DISCOVERY, mcsOf, readMcs, typeOf } from "../common/mcs-declaration";
import { MCS_DRAINING } from "../common/mcs-drain";
import { MCS_REPAIRS } from "../common/mcs-repairs";
import { MCS_DIAGNOSING } from "../common/mcs-rules";
import { MCS_SYNCING } from "../common/mcs-sync";
import { supplyThroughConsumers } from "../common/through-consumers";
import type { Mechanism } from "../mechanism";
import { CROSS_CLUSTER_AUTHORING, convertOldFields, crossClusterRemoval } from "./form";
import { CROSS_CLUSTER_LOOK } from "./look";
import { CROSS_CLUSTER_RULES } from "./rules";

/**
 * A MultiClusterService of type CrossCluster: every provider and consumer gets the Service, and each consumer the
 * others' slices.
 */
export const CROSS_CLUSTER: Mechanism<CrossCluster> = {
  look: CROSS_CLUSTER_LOOK,
  discovery: MCS_DISCOVERY,
  declare(facts) {
    const mcs = mcsOf(facts);
    return mcs && typeOf(mcs) === "CrossCluster" ? { ...readMcs(facts, mcs), mechanism: "cross-cluster" } : undefined;
  },
  wantedService: ({ service }) => service,
  tracing: {
    copiesOwnSlices: false,
    findBreaks(facts, _, link) {
      const { collected, dispatched, delivered } = stagesOf(facts, link);
      return findBreaks(facts, link, [collected(), dispatched("source"), delivered()]);
    },
  },
  diagnosing: {
    ...MCS_DIAGNOSING,
    rules: CROSS_CLUSTER_RULES,
    needsEngine: () => true,
    supplyOfWhole: supplyThroughConsumers,
  },
  syncing: {
    ...MCS_SYNCING,
    hubMayDeliver: ({ accepted }) => accepted,
    words: {
      ...MCS_SYNCING.words,
      slicesFollow: msg("Its endpoints are copied to the consumers as soon as the new Service has any."),
    },
  },
  viewing: MCS_VIEW,
  authoring: CROSS_CLUSTER_AUTHORING,
  draining: MCS_DRAINING,
  removalOf: crossClusterRemoval,
  repairs: { ...MCS_REPAIRS, "deprecated-fields-ignored": convertOldFields },
};
