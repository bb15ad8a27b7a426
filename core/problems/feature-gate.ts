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
import { cutToSecond } from "../util/time";
import type { Survey } from "./survey";

const declarationsOf = memo((diagnoses: readonly Diagnosis[]) =>
  diagnoses.flatMap(({ flow: { declaration } }) => (declaration.mechanism === "cross-cluster" ? declaration.mcs : [])),
);

export const fleetAcceptance = ({ diagnoses, everyDiagnosis = diagnoses, now }: Survey) =>
  acceptanceOf(declarationsOf(everyDiagnosis), now);

/** Only with the gate on does the controller manager collect the slices of a MultiClusterService's Push providers. */
const collectedSince = ({ flow: { declaration, providers } }: Diagnosis, time: number) =>
  declaration.mechanism === "cross-cluster" &&
  providers.some(
    ({ record, collected = [] }) =>
      record?.spec.syncMode === "Push" && collected.some(({ work }) => (changedAt(work) ?? 0) >= time),
  );

/** What is known of the MultiClusterService feature gate of karmada-controller-manager. */
export function featureGate(survey: Survey, manager: KarmadaPart, lease?: Lease): KarmadaPart {
  const { fleet, diagnoses, everyDiagnosis = diagnoses } = survey;
  const part = "feature-gate";
  const maySee = ({ metadata }: MultiClusterService) =>
    diagnoses.some(({ flow: { id } }) => id.kind === "MultiClusterService" && id.namespace === metadata.namespace);
  const shownBy = (mcs: MultiClusterService) =>
    maySee(mcs)
      ? {
          service: `${mcs.metadata.namespace}/${mcs.metadata.name}`,
          command: showCommand(fleet, inObject(HUB, mcs, "metadata.finalizers")),
        }
      : { service: msg("a service of another namespace") };
  if (manager.status === "down")
    return { part, status: "unknown", evidence: msg("It cannot be told while karmada-controller-manager is down.") };
  const { overdue, lastAccepted, waiting } = fleetAcceptance(survey);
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
  const startedAt = cutToSecond(timeOf(lease?.spec.acquireTime) ?? 0);
  if (acceptedAt(lastAccepted) < startedAt && !everyDiagnosis.some((each) => collectedSince(each, startedAt)))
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
    evidence: msg("Karmada last accepted {service}{waiting, select, true {, and others are waiting} other {}}.", {
      service,
      waiting,
    }),
  };
}
