import { type ServiceId, servicePath } from "@/core/fleet/service-id";
import { isoTime } from "@/core/util/time";

/** So much is shown on either side of an entry. */
const MARGIN_MS = 10 * 60_000;

export const historyOfProblem = (problem: string) => `/history?${new URLSearchParams({ problem, range: "7d" })}`;

/** A service's timeline around something that happened. */
export function timelineAround({ kind, namespace, name }: ServiceId, at: number, until: number | undefined): string {
  const path = servicePath({ kind, namespace, name });
  const query = new URLSearchParams({ tab: "timeline", from: isoTime(at - MARGIN_MS) as string });
  if (until !== undefined) query.set("to", isoTime(until + MARGIN_MS) as string);
  return `${path}${path.includes("?") ? "&" : "?"}${query}`;
}
