import type { LoadBalancer } from "../../flow/declaration";
import { isOurService } from "../../objects/ours";
import { MCS_DISCOVERY } from "../common/mcs-declaration";
import { MCS_DRAINING } from "../common/mcs-drain";
import { MCS_REPAIRS } from "../common/mcs-repairs";
import { MCS_DIAGNOSING } from "../common/mcs-rules";
import { MCS_SYNCING } from "../common/mcs-sync";
import type { Mechanism } from "../mechanism";
import { declareLoadBalancer } from "./declare";
import { LOAD_BALANCER_AUTHORING, loadBalancerRemoval } from "./form";
import { gatewayAsUser } from "./gateway-use";
import { LOAD_BALANCER_LOOK } from "./look";
import { LOAD_BALANCER_RULES } from "./rules";
import { balancerSupply } from "./supply";
import { LOAD_BALANCER_VIEW } from "./view";

/**
 * A MultiClusterService of type LoadBalancer. Karmada does nothing for it: our gateway or another provider serves it.
 */
export const LOAD_BALANCER: Mechanism<LoadBalancer> = {
  look: LOAD_BALANCER_LOOK,
  discovery: MCS_DISCOVERY,
  declare: declareLoadBalancer,
  wantedService: ({ service }) => service,
  // It has no consumers, so no slice travels.
  tracing: { copiesOwnSlices: false, findBreaks: () => [] },
  diagnosing: {
    ...MCS_DIAGNOSING,
    rules: LOAD_BALANCER_RULES,
    // The gateway needs the engine only for a Service that nothing else delivers.
    needsEngine: ({ providers }) => providers.some(({ service }) => service === null || isOurService(service)),
    supplyOfWhole: balancerSupply,
  },
  syncing: MCS_SYNCING,
  viewing: LOAD_BALANCER_VIEW,
  authoring: LOAD_BALANCER_AUTHORING,
  draining: { ...MCS_DRAINING, outsideUserOf: gatewayAsUser },
  removalOf: loadBalancerRemoval,
  repairs: MCS_REPAIRS,
};
