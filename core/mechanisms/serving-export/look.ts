import { msg } from "../../language/text";
import { listed } from "../../language/words";
import type { Look } from "../look";

export const SERVING_EXPORT_LOOK: Look = { mode: "export", isInactive: true, label: msg("Export without import") };

/** What an export serves, in words. */
export const usersOf = (serves: { kind: string; name: string }[]) =>
  serves.length > 0 ? listed(serves.map(({ kind, name }) => `${kind} ${name}`)) : msg("an ingress or a load balancer");
