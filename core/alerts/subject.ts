import type { ProblemView } from "../api/types";
import type { ServiceId } from "../fleet/service-id";

/** What an alert is about, as far as that cannot change while its problem lasts. */
export interface Subject extends Partial<ServiceId> {
  cluster?: string;
}

const IN_NAMESPACE = /^namespace-\w+ (\S+) (\S+)$/;
const OF_OBJECT = /^\S+ ([^/]+)\/\w+\/([^/]*)\/[^/]+$/;

/**
 * A problem's `cluster` and its services' namespace can change as services join it, and would then make a new alert. So
 * they count only where the key names them.
 */
export function subjectOf({ key, cluster, owner }: Pick<ProblemView, "key" | "cluster" | "owner">): Subject {
  const [, second, third] = key.split(" ");
  if (owner) return { ...owner, cluster: third };
  const [, place = second, namespace] = IN_NAMESPACE.exec(key) ?? OF_OBJECT.exec(key) ?? [];
  const named = key.startsWith("slices-stale ") ? third : place;
  return { cluster: named === cluster ? cluster : undefined, namespace: namespace || undefined };
}
