import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { ALTERED_SERVICE, EMPTY_PROVIDERS, NOTHING_TO_COLLECT } from "./consequences";
import { entry } from "./entry";

export const policyEntries = {
  "service-overridden": entry<{ cluster: string; policy: string; paths: string[] }>({
    title: msg("An override breaks the Service"),
    hop: "delivered",
    severity: "warning",
    transient: true,
    asSevereAsEffects: true,
    explains: ALTERED_SERVICE,
    summary: ({ cluster, policy, paths }) =>
      msg("{policy} changes {paths} of the Service in {cluster}, so that it no longer works there.", {
        cluster,
        policy,
        paths: listed(paths),
      }),
    why: msg("Karmada applies overrides on the way to a member, so the control plane's Service still looks right."),
    fix: msg("Correct the override rule, or take the Service or the cluster out of it."),
    advice: ({ cluster, policy }) =>
      msg("Correct the rule in {policy}, or take the Service or {cluster} out of it.", { cluster, policy }),
  }),
  "override-failed": entry<{ cluster: string; object: string; policy: string; path?: string }>({
    title: msg("An override cannot be applied"),
    hop: "delivered",
    severity: "error",
    transient: true,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS],
    summary: ({ cluster, object, policy, path }) =>
      path
        ? msg("{policy} patches {path}, which {object} does not have, so Karmada does not send it to {cluster}.", {
            policy,
            path,
            object,
            cluster,
          })
        : msg("{policy} cannot be applied to {object}, so Karmada does not send it to {cluster}.", {
            policy,
            object,
            cluster,
          }),
    why: msg(
      "Every rule of an override policy applies to every object that the policy selects. If one patch fails, Karmada makes no Work for that cluster.",
    ),
    fix: msg("Correct the override rule, or give each kind of object a policy of its own."),
    advice: ({ policy, object }) =>
      msg("Correct the rule in {policy}, or take {object} out of its resourceSelectors.", { policy, object }),
  }),
  "dispatch-suspended": entry<{ cluster: string; object: string; holder: string; outsidePolicy: boolean }>({
    title: msg("Dispatch is suspended"),
    hop: "delivered",
    severity: "error",
    asSevereAsEffects: true,
    explains: [NOTHING_TO_COLLECT, EMPTY_PROVIDERS, ...ALTERED_SERVICE],
    summary: ({ cluster, object, holder }) =>
      msg("{holder} suspends the dispatch of {object} to {cluster}.", { cluster, object, holder }),
    why: msg(
      "Karmada applies no suspended Work. A ResourceBinding can keep its suspension when a MultiClusterService takes it over, and editing the policy then does nothing.",
    ),
    fix: msg("Clear spec.suspension in the policy, or on the ResourceBinding if no policy has a say in it any more."),
    advice: ({ holder, outsidePolicy }) =>
      outsidePolicy
        ? msg("Clear the suspension on {holder} itself. Editing a policy may not reach it.", { holder })
        : msg("Clear spec.suspension in {holder}.", { holder }),
  }),
};
