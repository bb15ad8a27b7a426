import type { FleetStatus, ServiceSummary } from "../api/types";
import type { Goal } from "../form/service-form";
import { CROSS_CLUSTER_LOOK } from "./cross-cluster/look";
import { KARMADA_IMPORT_LOOK } from "./karmada-import/look";
import { LOAD_BALANCER_LOOK } from "./load-balancer/look";
import type { FormLook, Look } from "./look";
import { PLAIN_IMPORT_LOOK } from "./plain-import/look";
import { SERVING_EXPORT_LOOK } from "./serving-export/look";
import { INACTIVE_LOOK } from "./untyped/look";

const LOOK_OF_GOAL: Record<Goal, FormLook> = {
  "cross-cluster": CROSS_CLUSTER_LOOK,
  "load-balancer": LOAD_BALANCER_LOOK,
  import: KARMADA_IMPORT_LOOK,
};

const LOOK_OF_MODE = { ...LOOK_OF_GOAL, none: INACTIVE_LOOK, export: SERVING_EXPORT_LOOK };

export const lookOf = ({ mode }: Pick<ServiceSummary, "mode">): Look => LOOK_OF_MODE[mode];

/** A hub without Karmada has one mechanism, whatever the goal. */
export const formLookFor = (goal: Goal, { plainHub }: Pick<FleetStatus, "plainHub"> = {}): FormLook =>
  plainHub ? PLAIN_IMPORT_LOOK : LOOK_OF_GOAL[goal];
