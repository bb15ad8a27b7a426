import type { ConnectedFleet } from "./fleet/connected-fleet";
import type { ApiClient } from "./kube/client";

/** Who asked for a write, and the control plane as they reach it. */
export interface Actor {
  name: string;
  hub: ApiClient;
}

/** Whoever runs Fairlead, with the rights of its kubeconfig. */
export const operatorOf = ({ routes }: ConnectedFleet): Actor => ({ name: "operator", hub: routes.hub });
