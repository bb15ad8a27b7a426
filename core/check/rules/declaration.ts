import { uniq } from "es-toolkit";
import { CATALOGUE } from "../../findings/catalogue";
import { portTitle } from "../../findings/catalogue/port-title";
import { requestedPorts } from "../../gateway/ports";
import { typeOf } from "../../mechanisms/common/mcs-declaration";
import { oldFieldsOf, unlistedPorts } from "../../mechanisms/cross-cluster/ignored-fields";
import { isLegacyHub } from "../legacy";
import { findingIn, type SharingRule } from "../sharing";

// The rules for a MultiClusterService.

const TYPES = { path: ["spec", "types"] };

const types: SharingRule = (sharing) => {
  const { mcs, inventory, id } = sharing;
  if (!mcs?.object || !mcs.source) return [];
  const listed = uniq(mcs.object.spec.types);
  if (listed.length === 0)
    return [
      findingIn(sharing, mcs, "type-missing", CATALOGUE["type-missing"].summary({}), {
        ...TYPES,
        fix: "Add `types: [CrossCluster]` or `types: [LoadBalancer]`.",
      }),
    ];
  if (listed.includes("CrossCluster") && listed.includes("LoadBalancer"))
    return [
      findingIn(
        sharing,
        mcs,
        "types-conflict",
        "spec.types lists both CrossCluster and LoadBalancer, which Karmada's webhook refuses.",
        {
          ...TYPES,
          severity: "error",
          fix: "Keep one type. If you need both, add a second Service with a MultiClusterService of its own.",
        },
      ),
    ];
  const before = inventory.withoutFiles().named("MultiClusterService", id)?.object?.spec.types;
  return before && before.join() !== mcs.object.spec.types.join()
    ? [
        findingIn(
          sharing,
          mcs,
          "manifest-invalid",
          `The control plane has it with the types [${before.join(", ")}], and Karmada's webhook refuses to change them.`,
          {
            ...TYPES,
            fix: "Delete the MultiClusterService, and create it again.",
          },
        ),
      ]
    : [];
};

const clusterFields: SharingRule = (sharing) => {
  const { mcs } = sharing;
  if (!mcs?.object) return [];
  const { spec } = mcs.object;
  if (isLegacyHub(sharing))
    return (["providerClusters", "consumerClusters"] as const)
      .filter((field) => spec[field].length > 0)
      .map((field) =>
        findingIn(sharing, mcs, "unknown-field", `This version of Karmada has no field spec.${field}.`, {
          path: ["spec", field],
          fix: "Use spec.serviceProvisionClusters and spec.serviceConsumptionClusters, or upgrade Karmada.",
        }),
      );
  return oldFieldsOf(mcs.object).map((field) =>
    findingIn(
      sharing,
      mcs,
      "deprecated-fields-ignored",
      CATALOGUE["deprecated-fields-ignored"].summary({ fields: [`spec.${field}`] }),
      { path: ["spec", field] },
    ),
  );
};

const ports: SharingRule = (sharing) => {
  const { mcs, service } = sharing;
  if (!mcs?.object || !service?.object) return [];
  const details = { path: ["spec", "ports"] };
  if (typeOf(mcs.object) === "LoadBalancer")
    return requestedPorts(mcs.object, service.object)
      .refusals.filter(({ reason }) => reason === "port-unknown")
      .map(({ port }) =>
        findingIn(
          sharing,
          mcs,
          "gateway-port-unknown",
          `spec.ports asks for port ${port}, which the Service does not have.`,
          details,
        ),
      );
  const unlisted = unlistedPorts(mcs.object, service.object).map(portTitle);
  return unlisted.length > 0
    ? [
        findingIn(
          sharing,
          mcs,
          "ports-not-filtered",
          CATALOGUE["ports-not-filtered"].summary({ ports: unlisted }),
          details,
        ),
      ]
    : [];
};

const trafficPolicy: SharingRule = (sharing) => {
  const { mcs, service } = sharing;
  return typeOf(mcs?.object) === "CrossCluster" && service?.object?.spec.internalTrafficPolicy === "Local"
    ? [
        findingIn(
          sharing,
          service,
          "traffic-policy-local",
          "internalTrafficPolicy: Local makes each consumer skip every endpoint of another cluster.",
          {
            path: ["spec", "internalTrafficPolicy"],
          },
        ),
      ]
    : [];
};

export const DECLARATION_RULES = [types, clusterFields, ports, trafficPolicy];
