import { msg, type Text } from "../../language/text";
import type { Unplaced } from "../../placement/unplaced";

/** An object as findings name it, such as "OverridePolicy canary". */
export const titleOf = ({ kind, metadata }: { kind: string; metadata: { name: string } }) => `${kind} ${metadata.name}`;

/** How to get an object placed in a cluster. It never advises a policy where one exists, or may. */
export function placingAdvice({ why, taint, policy: placing }: Unplaced, object: string, cluster: string): Text {
  const policy = placing && titleOf(placing);
  switch (why) {
    case "no-policy":
      return msg("No policy selects {object}. Add a PropagationPolicy that places it in {cluster}.", {
        object,
        cluster,
      });
    case "unbound":
      return msg("{object} has no ResourceBinding. Check whether a policy selects it: the policies were not read.", {
        object,
      });
    case "pending":
      return pendingAdvice({ policy, object });
    case "affinity":
      return policy
        ? msg("{policy} places {object}, and leaves out {cluster}. Add the cluster to its placement.", {
            policy,
            object,
            cluster,
          })
        : msg("The placement of {object} leaves out {cluster}. Add the cluster to it.", { object, cluster });
    case "taint":
      return policy
        ? msg("Remove the taint {taint} from {cluster}, or tolerate it in the clusterTolerations of {policy}.", {
            taint,
            cluster,
            policy,
          })
        : msg("Remove the taint {taint} from {cluster}, or create {object} there yourself.", {
            taint,
            cluster,
            object,
          });
    case "scheduler":
      return msg(
        "The placement of {object} admits {cluster}, but karmada-scheduler has not chosen it. Check that the scheduler runs, and read the ResourceBinding's conditions and Events.",
        { object, cluster },
      );
  }
}

export const pendingAdvice = ({ policy, object }: { policy?: string; object: string }) =>
  msg(
    "{policy} selects {object}, but Karmada has not acted on it. Check that karmada-controller-manager runs, and whether the policy has activationPreference: Lazy.",
    { policy, object },
  );
