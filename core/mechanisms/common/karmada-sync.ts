import { HUB } from "../../fleet/reader";
import type { Flow } from "../../flow/types";
import { bindingOf, karmadaWorkIn } from "../../flow/works";
import { msg } from "../../language/text";
import { targetsOf } from "../../objects/works";
import type { HubClaim } from "../mechanism";

/** Whether Karmada wants, or may want, the Service in a cluster. Not knowing counts as yes. */
export function karmadaClaim(flow: Flow, cluster: string): HubClaim | undefined {
  const { facts, declaration } = flow;
  const unknown = [facts.ofService(HUB, "ResourceBinding"), facts.ofService(HUB, "Work")].find(
    (read) => !read.items,
  )?.unknown;
  if (unknown)
    return {
      unknown,
      reason: msg("The Service is left alone until Karmada's bindings and Works can be read. {reason}", {
        reason: unknown.message,
      }),
    };
  const bound =
    targetsOf(bindingOf(facts, "Service", declaration.consumerServiceName)).includes(cluster) ||
    karmadaWorkIn(flow, cluster);
  return bound
    ? { reason: msg("Karmada has scheduled the Service to this cluster, so Fairlead leaves its delivery to Karmada.") }
    : undefined;
}

export const KARMADA_SYNC_WORDS = {
  serviceLacking: (seenAbsent: boolean) =>
    seenAbsent ? msg("The cluster lacks it, and Karmada does not deliver it.") : msg("Karmada does not deliver it."),
  uncarried: (missing: number, provider: string) =>
    msg(
      "Karmada has not copied {count, plural, one {# ready endpoint} other {# ready endpoints}} of {provider} here.",
      { count: missing, provider },
    ),
};
