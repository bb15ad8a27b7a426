import { readFileSync } from "node:fs";
import { parseAllDocuments } from "yaml";

/** Applies a file of deploy/rbac, with a user of the lab in place of its ServiceAccount. */
export async function grantRoles(api, name, user = "guest") {
  for (const document of parseAllDocuments(readFileSync(`deploy/rbac/${name}.yaml`, "utf8"))) {
    const object = document.toJS();
    if (object.kind === "ServiceAccount") continue;
    await api.put(object.subjects ? { ...object, subjects: [{ kind: "User", name: user }] } : object);
  }
}

/** Gives a user the rules in one namespace or, without one, in all. */
export async function grant(api, user, namespace, ...rules) {
  const scope = namespace ? "" : "Cluster";
  const common = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name: user, namespace } };
  await api.put({ ...common, kind: `${scope}Role`, rules });
  await api.put({
    ...common,
    kind: `${scope}RoleBinding`,
    roleRef: { kind: `${scope}Role`, name: user },
    subjects: [{ kind: "User", name: user }],
  });
}

/** Binds a ClusterRole to the guest in one namespace or, without one, in all. */
export const bind = (api, name, namespace) =>
  api.put({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: namespace ? "RoleBinding" : "ClusterRoleBinding",
    metadata: { name, namespace },
    roleRef: { kind: "ClusterRole", name },
    subjects: [{ kind: "User", name: "guest" }],
  });
