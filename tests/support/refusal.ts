import { resourcePath } from "@/server/kube/paths";

/** Has the real apiserver refuse writes of a kind, as a webhook would. Returns a function that lifts the refusal. */
export async function refuse(lab, name, resource, expression, message) {
  const base = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name } };
  const path = (plural, each) => resourcePath(base.apiVersion, plural, undefined, each);
  const matchConstraints = {
    resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["CREATE", "UPDATE"], resources: [resource] }],
  };
  await lab.hub.client.request("POST", path("validatingadmissionpolicies"), {
    body: { ...base, spec: { matchConstraints, validations: [{ expression, message }] } },
  });
  await lab.hub.client.request("POST", path("validatingadmissionpolicybindings"), {
    body: { ...base, spec: { policyName: name, validationActions: ["Deny"] } },
  });
  return () => lab.hub.client.request("DELETE", path("validatingadmissionpolicybindings", name));
}
