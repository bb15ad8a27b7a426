import type { KarmadaPart } from "../api/types";
import { proxyOutage } from "../fleet/cluster-proxy";
import { msg, type Text } from "../language/text";
import { timeOf } from "../objects/meta";
import type { Cause } from "./cause";
import { apiserver } from "./parts";
import type { Survey } from "./survey";

const inspect = (name: string) =>
  msg(
    "Look at the Pods and logs of {name} in the host cluster. If it runs with leader election off, delete its old Lease.",
    { name },
  );

type Wording = Pick<Cause, "code" | "severity" | "title" | "fix"> & { outlook: Text };

function outageOf({ part, evidence, command, since }: KarmadaPart, wording: Wording): Cause {
  const at = timeOf(since);
  const onset = at === undefined ? undefined : { at, atLeast: false };
  return { key: part, part, clusterAtFault: false, cause: evidence, command, onset, ...wording };
}

/** The control plane cannot be used, whether or not it is Karmada. */
function hubOutage(survey: Survey): Cause[] {
  const { hubProblem, fleet } = survey;
  if (!hubProblem) return [];
  const down = hubProblem.why === "unreachable";
  const name = fleet.controlPlane;
  return [
    outageOf(apiserver(survey), {
      code: down ? "apiserver-down" : "cluster-unreadable",
      severity: "error",
      title: down
        ? msg("The apiserver of the control plane {name} does not answer", { name })
        : msg("The control plane {name} cannot be read", { name }),
      outlook: msg("Declarations are shown as they last were, and members behind its cluster proxy cannot be checked."),
      fix: hubProblem.nextStep ?? msg("Look at the Pods and logs of its apiserver and its etcd."),
    }),
  ];
}

function wordingOf({ fleet }: Survey, { part }: KarmadaPart): Wording | undefined {
  switch (part) {
    case "aggregated-apiserver":
      return {
        code: "aggregated-apiserver-down",
        severity: "error",
        title: msg("karmada-aggregated-apiserver is down"),
        outlook: msg("Clusters cannot be read, and no member can be reached through the cluster proxy."),
        fix: proxyOutage(fleet)?.nextStep ?? "",
      };
    case "controller-manager":
      return {
        code: "controller-not-running",
        severity: "error",
        title: msg("karmada-controller-manager is down"),
        outlook: msg("Karmada carries no change of endpoints, so each Pod that stops leaves a dead endpoint behind."),
        fix: inspect("karmada-controller-manager"),
      };
    case "scheduler":
      return {
        code: "scheduler-not-running",
        severity: "warning",
        title: msg("karmada-scheduler is down"),
        outlook: msg("Endpoints still flow, but nothing new is placed and no workload fails over."),
        fix: inspect("karmada-scheduler"),
      };
    default:
      // An agent's outage is its member's, and a gate that is off matters only to the services that wait for it.
      return undefined;
  }
}

/** A part of the control plane that is down is a problem even while no service has suffered. */
export const partOutages = (survey: Survey, parts: KarmadaPart[]): Cause[] => [
  ...hubOutage(survey),
  ...parts.flatMap((part) => {
    const wording = part.status === "down" && wordingOf(survey, part);
    return wording ? outageOf(part, wording) : [];
  }),
];
