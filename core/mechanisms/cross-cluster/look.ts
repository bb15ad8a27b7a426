import { msg } from "../../language/text";
import type { FormLook } from "../look";

export const CROSS_CLUSTER_LOOK: FormLook = {
  mode: "cross-cluster",
  kind: "MultiClusterService",
  label: "CrossCluster",
  isUsual: true,
  title: msg("Reach a Service from other clusters"),
  description: msg("By its own name, through a MultiClusterService"),
  fields: ["goal", "providers", "consumers"],
  syncLabel: msg("Let Fairlead sync it where Karmada does not"),
};
