import { msg } from "../../language/text";
import type { FormLook } from "../look";

export const LOAD_BALANCER_LOOK: FormLook = {
  mode: "load-balancer",
  kind: "MultiClusterService",
  label: "LoadBalancer",
  balancesConnections: true,
  title: msg("Expose it through a load balancer"),
  description: msg("At one address outside the fleet, by Fairlead's gateway or another provider"),
  fields: ["goal", "providers"],
  syncLabel: msg("Serve it with Fairlead's gateway"),
};
