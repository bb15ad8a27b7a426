import { afterEach, expect } from "vitest";
import { ENGINE_NAME, KARMADA_NAMESPACE } from "@/core/objects/keys";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { addressesIn, EU, US } from "./lab";

export const hosts = (...numbers) => numbers.map((number) => `10.10.9.${number}`).sort();

/** Services that opt in, with the gate off, whose provider's slices a test writes by hand. */
export function useSyncedApps(lab) {
  afterEach(async () => {
    for (const { metadata } of await lab.hub.list("MultiClusterService")) await lab.annotate({ id: metadata }, null);
  });
  return async ({ providers = [EU], consumers = [US], gate = false, spec = { selector: undefined } } = {}) => {
    const app = await lab.deploy({ serviceIn: providers, spec });
    await lab.annotate(await app.share({ providers, consumers, gate }));
    const { namespace, name } = app.id;
    return Object.assign(app, {
      /** With no addresses, it deletes the slice. */
      setSlice: (slice, addresses, provider = EU) =>
        addresses
          ? lab.api(provider).put(handWrittenSlice(app.id, slice, addresses))
          : lab.api(provider).delete("EndpointSlice", namespace, slice),
      comesToHave: (cluster, addresses) =>
        expect.poll(async () => [...new Set(await addressesIn(app, cluster))]).toEqual(addresses),
      startEngine: (...flags) => lab.engine("--sync-namespaces", namespace, ...flags),
      async failures() {
        const published = await lab.hub.get("ConfigMap", KARMADA_NAMESPACE, ENGINE_NAME);
        return JSON.parse(published?.data[`${namespace}_${name}`] ?? "[]");
      },
    });
  };
}
