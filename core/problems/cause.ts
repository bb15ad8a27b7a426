import type { ProblemView } from "../api/types";
import type { Onset } from "../findings/finding";
import type { Text } from "../language/text";

/** A problem, apart from the services that it touches. */
export interface Cause
  extends Pick<
    ProblemView,
    | "key"
    | "code"
    | "severity"
    | "cluster"
    | "clusterAtFault"
    | "part"
    | "owner"
    | "title"
    | "cause"
    | "fix"
    | "command"
  > {
  onset?: Onset;
  /** What it does to the fleet even before a service suffers. */
  outlook?: Text;
}

export const memberKey = (cluster: string) => `cluster ${cluster}`;

/** Whether a problem is the outage of the member that it names, and not only a fault that lies in it. */
export const isMemberOutage = ({ key, cluster }: Pick<Cause, "key" | "cluster">) =>
  cluster !== undefined && key === memberKey(cluster);

/** The key of the services that Karmada has not taken up, whether its gate is off or it has a backlog. */
export const UNACCEPTED = "feature-gate" satisfies ProblemView["part"];
