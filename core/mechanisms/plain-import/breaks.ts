import { uniq } from "es-toolkit";
import type { Facts } from "../../fleet/facts";
import { copyName } from "../../flow/copies";
import type { PlainImport } from "../../flow/declaration";
import type { Break, LinkState } from "../../flow/types";
import { changedAt } from "../../objects/meta";

/** Without Karmada, nothing lies between a source and our copy of it. */
export function uncopied(
  { id }: Facts,
  { consumerServiceName }: PlainImport,
  { missing, provider, consumer }: LinkState,
): Break[] {
  return uniq(missing.map(({ slice }) => slice)).map((source) => ({
    stage: "delivered",
    fault: "absent",
    sliceName: source.metadata.name,
    since: changedAt(source),
    object: {
      cluster: consumer,
      kind: "EndpointSlice",
      namespace: id.namespace,
      name: copyName(consumerServiceName, provider.cluster, source),
    },
  }));
}
