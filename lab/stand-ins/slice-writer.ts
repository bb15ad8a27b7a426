import { LABEL, SLICE_MANAGER } from "@/core/objects/keys";
import type { Pod, Service } from "@/core/objects/kubernetes";
import { managerOf } from "@/core/objects/slices";
import { nameHash } from "@/core/objects/works";
import type { Api } from "../api";
import { sliceContent } from "../shapes/slice";
import { reconcileNamespaces } from "./reconcile";

function sliceOf(cluster: string, service: Service, all: Pod[]) {
  const { name, namespace } = service.metadata;
  // Without a kubelet, a deleted Pod is terminating for only milliseconds. Listing it as terminating would sometimes
  // turn one removal into two changes of the slice.
  const pods = all.filter(({ metadata }) => !metadata.deletionTimestamp);
  return {
    ...sliceContent(cluster, service, pods),
    metadata: {
      name: `${name}-${nameHash(cluster + name).slice(-5)}`,
      namespace,
      labels: { [LABEL.serviceName]: name, [LABEL.sliceManager]: SLICE_MANAGER.kubernetes },
    },
  };
}

/** Writes the slices that a member's kube-controller-manager would: one for each Service with a selector. */
export function writeSlices(cluster: string, api: Api, signal: AbortSignal): void {
  const written = new Map<string, string>();
  reconcileNamespaces(api, ["Service", "Pod"], signal, async (namespace, store) => {
    const pods = [...(store.read("", "Pod", `${namespace}/`)?.items ?? [])];
    const services = (store.read("", "Service", `${namespace}/`)?.items ?? []).filter(
      ({ spec }) => Object.keys(spec.selector).length > 0,
    );
    const slices = services.map((service) => sliceOf(cluster, service, pods));
    for (const slice of slices) {
      const [key, content] = [`${namespace}/${slice.metadata.name}`, JSON.stringify(slice)];
      if (written.get(key) !== content) await api.put(slice);
      written.set(key, content);
    }
    for (const key of [...written.keys()].filter((each) => each.startsWith(`${namespace}/`))) {
      const name = key.slice(namespace.length + 1);
      if (slices.some(({ metadata }) => metadata.name === name)) continue;
      const slice = await api.get("EndpointSlice", namespace, name);
      if (slice && managerOf(slice) === SLICE_MANAGER.kubernetes) await api.delete("EndpointSlice", namespace, name);
      written.delete(key);
    }
  });
}
