import { msg, type Text } from "../../language/text";
import { listed, sentences } from "../../language/words";

/** What is known of a provider whose slices Karmada no longer collects. */
export interface Freeze {
  pull: boolean;
  /** The collection needs the MultiClusterService feature gate. */
  gated: boolean;
  /** karmada-controller-manager renews its Lease. */
  managerUp: boolean;
  /** The other providers whose records are out of date too, and those whose records are current. */
  alsoFrozen: string[];
  current: string[];
  /** Karmada has collected from another provider since this one changed, so the parts that they share work. */
  othersAdvanced: boolean;
}

export function freezeExtent(cluster: string, { alsoFrozen, current }: Freeze): Text | undefined {
  if (alsoFrozen.length > 0)
    return current.length > 0
      ? msg("The same holds for {frozen}, but not for {current}.", {
          frozen: listed(alsoFrozen),
          current: listed(current),
        })
      : msg("Collection has frozen for all {count} providers with endpoints.", { count: alsoFrozen.length + 1 });
  return current.length > 0
    ? msg("Only {cluster} has frozen: the record of {current} is current.", { cluster, current: listed(current) })
    : undefined;
}

/** Only logs tell which part has failed, so this lists each that fits what was seen. */
export function freezeAdvice(cluster: string, freeze: Freeze): Text {
  const { pull, gated, managerUp, alsoFrozen, current, othersAdvanced } = freeze;
  const allFrozen = alsoFrozen.length > 0 && current.length === 0;
  const shared = [
    !pull && !managerUp && msg("karmada-controller-manager is down or stuck."),
    !pull && gated && msg("karmada-controller-manager has lost the MultiClusterService feature gate."),
    msg("karmada-webhook is down, so no Work can be written."),
  ];
  const own = pull
    ? [
        gated &&
          msg("The karmada-agent of {cluster} runs without --feature-gates=MultiClusterService=true.", { cluster }),
        msg("The karmada-agent of {cluster} is stuck, or its role there lacks EndpointSlices.", { cluster }),
      ]
    : [
        msg("The token of {cluster} was rotated, and the controller manager keeps the old one until it restarts.", {
          cluster,
        }),
        msg("Karmada's role in {cluster} lacks EndpointSlices.", { cluster }),
      ];
  const suspects = othersAdvanced ? own : allFrozen ? [...shared, ...(pull ? own : [])] : [...own, ...shared];
  return sentences(
    alsoFrozen.length + current.length === 0 &&
      msg("No other provider of this service shows whether only {cluster} has frozen, or all clusters.", { cluster }),
    pull
      ? msg("Any of the following would cause this, and the logs of the karmada-agent tell which.")
      : msg("Any of the following would cause this, and the logs of karmada-controller-manager tell which."),
    ...suspects,
  );
}
