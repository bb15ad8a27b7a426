import { LABEL } from "@/core/objects/keys";
import { conditionOf } from "@/core/objects/meta";
import { isFairleadWork } from "@/core/objects/ours";
import { clusterOfWork } from "@/core/objects/works";
import { messageOf, statusOf } from "@/server/expected-error";
import type { Api } from "../api";
import { reconcileNamespaces } from "./reconcile";

/** Applies Fairlead's Works in the members, and removes their objects with them, as Karmada's agent would. */
export function applyWorks(hub: Api, member: (name: string) => Api, signal: AbortSignal): void {
  const applied = new Map<string | undefined, string>();
  reconcileNamespaces(hub, ["Work"], signal, async (executionNamespace, store) => {
    for (const work of store
      .all("", "Work")
      .filter((each) => each.metadata.namespace === executionNamespace && isFairleadWork(each))) {
      const [manifest] = work.spec.workload.manifests;
      const content = JSON.stringify(manifest);
      const { name, uid, deletionTimestamp } = work.metadata;
      if (!manifest || (!deletionTimestamp && applied.get(uid) === content)) continue;
      const api = member(clusterOfWork(work));
      const current = await api.get(manifest.kind, manifest.metadata.namespace, manifest.metadata.name);
      const foreign = current !== undefined && !(LABEL.karmadaManaged in current.metadata.labels);
      if (deletionTimestamp) {
        if (!foreign) await api.delete(manifest.kind, manifest.metadata.namespace, manifest.metadata.name);
        await hub.patch("Work", executionNamespace, name, { metadata: { finalizers: null } });
        continue;
      }
      const failure = foreign
        ? `${manifest.metadata.name} already exists`
        : await api.put(manifest).catch((error) => {
            if ((statusOf(error) ?? 500) >= 500) throw error;
            return messageOf(error);
          });
      const status = failure ? "False" : "True";
      if (conditionOf(work, "Applied")?.status !== status)
        await hub.patch("Work", executionNamespace, name, {
          status: { conditions: [{ type: "Applied", status, message: failure }] },
        });
      applied.set(uid, content);
    }
  });
}
