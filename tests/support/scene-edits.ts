import { HUB } from "@/core/fleet/reader";
import { KINDS } from "@/core/objects/kinds";
import { failedStatus } from "@/lab/shapes/karmada";
import { ID, isWork } from "./scene";

// Small changes from which tests build their scenes.

export const set = (field, values) => (object) => {
  object[field] = { ...object[field], ...values };
};

export const named =
  (name) =>
  ({ metadata }) =>
    metadata.name === name;

export const bindingOf =
  (kind) =>
  ({ spec }) =>
    spec.resource.kind === kind;

export const refuse = (message) => (work) => {
  work.status = failedStatus(message);
};

export const selecting = (kind, rest = {}) => ({ apiVersion: KINDS[kind].apiVersion, kind, ...rest });

export const policy = (kind, name, spec) => ({
  kind,
  metadata: { name, namespace: kind.startsWith("Cluster") ? undefined : ID.namespace },
  spec,
});

/** The service as it is before Karmada has carried any slice. */
export const uncarried = (base) =>
  base
    .remove(HUB, "Work", (work) => work.spec.workload.manifests[0].kind === "EndpointSlice")
    .remove(HUB, "EndpointSlice")
    .remove("b", "EndpointSlice");

/** The workload's binding reports on a cluster, in which it has no Pod. */
export const podless = (base, cluster, reported = { applied: true, health: "Unhealthy" }) =>
  base
    .setPods(cluster, 0)
    .carry()
    .edit(
      HUB,
      "ResourceBinding",
      set("status", { aggregatedStatus: [{ clusterName: cluster, ...reported }] }),
      bindingOf("Deployment"),
    );

/** A member's Service as an override has made it, with the note that Karmada leaves on the Work. */
export const overridden = (base, cluster, path, spec, annotation = "policy.karmada.io/applied-overrides") =>
  base.edit(cluster, "Service", set("spec", spec)).edit(
    HUB,
    "Work",
    set("metadata", {
      annotations: {
        [annotation]: JSON.stringify([
          { policyName: "local", overriders: { plaintext: [{ path, operator: "replace", value: "s3cret" }] } },
        ]),
      },
    }),
    isWork(cluster, "Service"),
  );

export const overriding = (path, targetCluster, resourceSelectors = [selecting("Service")]) =>
  policy("OverridePolicy", "local", {
    resourceSelectors,
    overrideRules: [{ targetCluster, overriders: { plaintext: [{ path, operator: "replace", value: 1 }] } }],
  });

/** The Service is bound to the cluster, and Karmada has made no Work of that. */
export const unsent = (base, cluster) =>
  base.remove(cluster, "Service").remove(HUB, "Work", isWork(cluster, "Service"));

export const suspending = (base, kind, suspension) =>
  base.edit(HUB, "ResourceBinding", set("spec", { suspension }), bindingOf(kind));

/** The MultiClusterService CRD of Karmada v1.8, which has only the old cluster fields. */
export const legacyCrd = () => ({
  kind: "CustomResourceDefinition",
  metadata: { name: "multiclusterservices.networking.karmada.io" },
  spec: {
    versions: [
      { schema: { openAPIV3Schema: { properties: { spec: { properties: { serviceProvisionClusters: {} } } } } } },
    ],
  },
});
