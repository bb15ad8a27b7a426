import type { BatchAction } from "@/core/change/batch";
import { msg, type Text } from "@/core/language/text";

/** What can be done to many services. Some need a cluster or a repair to be chosen next. */
export const CHOICES = {
  sync: msg("Sync", { meaning: "action" }),
  stop: msg("Stop syncing"),
  repair: msg("Repair"),
  "add-providers": msg("Add a provider"),
  "add-consumers": msg("Add a consumer"),
  "remove-providers": msg("Remove a provider"),
  "remove-consumers": msg("Remove a consumer"),
};

export type Choice = keyof typeof CHOICES;

export interface Chosen {
  choice?: Choice;
  /** The cluster to add or remove, or the one that a repair is limited to. */
  cluster?: string;
  code?: string;
}

export const roleOf = (choice: Choice) =>
  choice.includes("-")
    ? ({
        verb: choice.startsWith("add") ? "add" : "remove",
        field: choice.endsWith("providers") ? "providers" : "consumers",
      } as const)
    : undefined;

/** Undefined while something is yet to be chosen. */
export function actionOf({ choice, cluster, code }: Chosen): BatchAction | undefined {
  if (!choice) return undefined;
  const role = roleOf(choice);
  if (role) return cluster ? { type: "role", ...role, cluster } : undefined;
  if (choice === "repair") return code ? { type: "repair", code, cluster } : undefined;
  return { type: "opt-in", sync: choice === "sync" };
}

export function titleOf(action: BatchAction | undefined, count: number): Text {
  const services = msg("{count, plural, one {# service} other {# services}}", { count });
  if (!action) return msg("Change {services}", { services });
  if (action.type === "repair") return msg("Repair {services}", { services });
  if (action.type === "opt-in")
    return action.sync ? msg("Sync {services}", { services }) : msg("Stop syncing {services}", { services });
  if (action.type !== "role")
    return action.type === "drain"
      ? msg("Drain {cluster}", { cluster: action.cluster })
      : msg("Restore {cluster}", { cluster: action.cluster });
  const { cluster, field } = action;
  return action.verb === "add"
    ? msg("Add {cluster} to the {field, select, providers {providers} other {consumers}} of {services}", {
        cluster,
        field,
        services,
      })
    : msg("Remove {cluster} from the {field, select, providers {providers} other {consumers}} of {services}", {
        cluster,
        field,
        services,
      });
}
