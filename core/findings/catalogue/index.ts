import { backendEntries } from "./backends";
import { clusterEntries } from "./cluster";
import { declarationEntries } from "./declaration";
import { deliveryEntries } from "./delivery";
import { drainEntries } from "./drains";
import { engineEntries } from "./engine";
import type { Entry } from "./entry";
import { gatewayEntries } from "./gateway";
import { importEntries } from "./imports";
import { policyEntries } from "./policies";
import { serviceEntries } from "./service";
import { trafficEntries } from "./traffic";
import { useEntries } from "./use";

export const AREAS = {
  Declaration: declarationEntries,
  Cluster: { ...clusterEntries, ...drainEntries },
  Backends: backendEntries,
  Delivery: { ...serviceEntries, ...deliveryEntries },
  "Overrides and suspension": policyEntries,
  Use: { ...useEntries, ...trafficEntries },
  "Export and import": importEntries,
  "Fairlead's engine": engineEntries,
  "Fairlead's gateway": gatewayEntries,
};

export const CATALOGUE = {
  ...declarationEntries,
  ...clusterEntries,
  ...drainEntries,
  ...backendEntries,
  ...serviceEntries,
  ...deliveryEntries,
  ...policyEntries,
  ...useEntries,
  ...trafficEntries,
  ...importEntries,
  ...engineEntries,
  ...gatewayEntries,
};

export type Code = keyof typeof CATALOGUE;
export type ArgsOf<C extends Code> = (typeof CATALOGUE)[C] extends Entry<infer Args> ? Args : never;
