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
