import type { KarmadaPart } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { inObject } from "../findings/evidence";
import { HUB } from "../fleet/reader";
import { acceptanceOf, acceptedAt } from "../flow/acceptance";
import { msg } from "../language/text";
import type { MultiClusterService } from "../objects/karmada";
import type { Lease } from "../objects/kubernetes";
import { changedAt, timeOf } from "../objects/meta";
import { showCommand } from "../report/commands";
import { memo } from "../util/memo";
import type { Survey } from "./survey";

const declarationsOf = memo((diagnoses: readonly Diagnosis[]) =>
  diagnoses.flatMap(({ flow: { declaration } }) => (declaration.mechanism === "cross-cluster" ? declaration.mcs : [])),
);

/** Only with the gate on does the controller manager collect the slices of a MultiClusterService's Push providers. */
const collectedSince = ({ flow: { declaration, providers } }: Diagnosis, time: number) =>
  declaration.mechanism === "cross-cluster" &&
  providers.some(
    ({ record, collected = [] }) =>
      record?.spec.syncMode === "Push" && collected.some(({ work }) => (changedAt(work) ?? 0) >= time),
  );

/** What is known of the MultiClusterService feature gate of karmada-controller-manager. */
export function featureGate({ fleet, diagnoses, now }: Survey, manager: KarmadaPart, lease?: Lease): KarmadaPart {
  const part = "feature-gate";
  const shownBy = (mcs: MultiClusterService) => ({
    service: `${mcs.metadata.namespace}/${mcs.metadata.name}`,
    command: showCommand(fleet, inObject(HUB, mcs, "metadata.finalizers")),
  });
  if (manager.status === "down")
    return { part, status: "unknown", evidence: msg("It cannot be told while karmada-controller-manager is down.") };
  const { overdue, lastAccepted, waiting } = acceptanceOf(declarationsOf(diagnoses), now);
  if (overdue) {
    const { service, command } = shownBy(overdue);
    return manager.status === "up"
      ? {
          part,
          status: "down",
          since: overdue.metadata.creationTimestamp,
          command,
          evidence: msg("The controller manager is up, and has accepted neither {service} nor any newer service.", {
            service,
          }),
        }
      : {
          part,
          status: "unknown",
          command,
          evidence: msg(
            "Karmada has accepted neither {service} nor any newer service. The gate is off, as it is by default, or the controller manager is down.",
            { service },
          ),
        };
  }
  if (!lastAccepted)
    return { part, status: "unknown", evidence: msg("No MultiClusterService shows it yet. By default it is off.") };
  const { service, command } = shownBy(lastAccepted);
  // Objects are dated in whole seconds.
  const startedAt = Math.floor((timeOf(lease?.spec.acquireTime) ?? 0) / 1000) * 1000;
  if (acceptedAt(lastAccepted) < startedAt && !diagnoses.some((each) => collectedSince(each, startedAt)))
    return {
      part,
      status: "unknown",
      command,
      evidence: msg(
        "It was on when Karmada accepted {service}. The controller manager has restarted since, and has not yet done anything that needs it.",
        { service },
      ),
    };
  return {
    part,
    status: "up",
    command,
    evidence: msg(
      "Karmada last accepted {service}{count, plural, =0 {} one {, and # service is waiting} other {, and # services are waiting}}.",
      { service, count: waiting.length },
    ),
  };
}
