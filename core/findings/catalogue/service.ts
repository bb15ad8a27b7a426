import { msg } from "../../language/text";
import type { Unplaced } from "../../placement/unplaced";
import { ALTERED_SERVICE, EMPTY_PROVIDERS, NOTHING_TO_COLLECT, SERVICE_FAULTS } from "./consequences";
import { entry } from "./entry";
import { placingAdvice } from "./placing";

export const serviceEntries = {
  "service-not-scheduled": entry<{ cluster: string; name: string; unplaced?: Unplaced; balanced?: boolean }>({
    title: msg("The Service is not scheduled here"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SERVICE_FAULTS,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS],
    preflight: "left-to-balancer",
    summary: ({ cluster, unplaced, balanced }) =>
      unplaced?.taint
        ? msg("The taint {taint} keeps the Service out of {cluster}.", { taint: unplaced.taint, cluster })
        : balanced
          ? msg("{cluster} lacks the Service, so its Pods have no endpoints.", { cluster })
          : msg("Karmada has not scheduled the Service to {cluster}.", { cluster }),
    why: msg(
      "The ResourceBinding that a MultiClusterService creates tolerates no taints, and an exported Service needs a PropagationPolicy of its own. kube-proxy ignores EndpointSlices whose Service is missing.",
    ),
    fix: msg("Check the ResourceBinding's conditions, and that karmada-scheduler is running."),
    advice: ({ cluster, name, unplaced, balanced }) =>
      balanced && unplaced?.why === "no-policy"
        ? msg(
            "Karmada places no Service for type LoadBalancer. Add a PropagationPolicy that places it in {cluster}, or let Fairlead's gateway serve it.",
            { cluster },
          )
        : unplaced && placingAdvice(unplaced, `Service ${name}`, cluster),
  }),
  "service-not-applied": entry<{ cluster: string; name: string; refusal?: { quota?: string; exists?: boolean } }>({
    title: msg("The Service was not applied"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SERVICE_FAULTS,
    asSevereAsEffects: true,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS, ...ALTERED_SERVICE],
    summary: ({ cluster, name, refusal }) =>
      refusal?.exists
        ? msg("{cluster} keeps a Service {name} of its own, so Karmada could not apply the control plane's.", {
            cluster,
            name,
          })
        : refusal?.quota
          ? msg("The ResourceQuota {quota} in {cluster} refuses the Service {name}.", {
              cluster,
              name,
              quota: refusal.quota,
            })
          : refusal
            ? msg("Karmada could not apply the Service {name} in {cluster}.", { name, cluster })
            : msg("{cluster} should have the Service {name}, and does not.", { cluster, name }),
    why: msg(
      "The member's apiserver can refuse a Service that the control plane accepted, for instance when its nodePort is taken.",
    ),
    fix: msg(
      "Resolve the error in the Work's Applied condition. If the Work has no such condition, check karmada-controller-manager or the cluster's karmada-agent.",
    ),
    advice: ({ cluster, refusal }) =>
      refusal?.exists
        ? msg(
            "Compare the two Services. Then delete the one in {cluster}, or set conflictResolution: Overwrite in the policy that places the Service.",
            { cluster },
          )
        : refusal?.quota &&
          msg("Raise the ResourceQuota {quota} in {cluster}, or free what it counts.", {
            cluster,
            quota: refusal.quota,
          }),
  }),
};
