import { LABEL } from "@/core/objects/keys";
import { isLeftover, listedProbes } from "@/core/traffic/leftovers";
import { ignoreExpected, statusOf } from "../expected-error";
import { objectPath, queryPath } from "../kube/paths";
import type { Carrier } from "./carrier";
import type { Wrote } from "./write-log";

/**
 * Removes what a process left behind when it died in a test. Pods are looked for in every namespace if the rights
 * allow it. What cannot be swept now waits for the next sweep.
 */
export async function sweep(carrier: Carrier, owner: string, wrote: Wrote): Promise<void> {
  const { kind, client } = carrier;
  const list = (namespace?: string) =>
    client.request("GET", queryPath(kind, { namespace, labelSelector: LABEL.probe }, { resourceVersion: "0" }));
  const listing =
    kind === "Work"
      ? list(carrier.namespace)
      : list().catch((error) => (statusOf(error) === 403 && carrier.namespace ? list(carrier.namespace) : undefined));
  const { items } = listedProbes.parse(await listing.catch(ignoreExpected));
  for (const { metadata } of items.filter((item) => isLeftover(item, owner, Date.now()))) {
    const { namespace = "", name } = metadata;
    await client
      .request("DELETE", objectPath(kind, namespace, name))
      .then(() => wrote("delete", { ...carrier, namespace }, name), ignoreExpected);
  }
}
