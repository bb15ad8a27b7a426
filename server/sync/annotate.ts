import { HUB } from "@/core/fleet/reader";
import type { MultiClusterService } from "@/core/objects/karmada";
import { parseObject } from "@/core/objects/kinds";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath } from "../kube/paths";

/** Sets annotations on this very MultiClusterService, and not on a later one of its name. Null removes one. */
export async function annotate(
  fleet: ConnectedFleet,
  { metadata: { namespace, name, uid } }: MultiClusterService,
  annotations: Record<string, string | null>,
  expect: { resourceVersion?: string } = {},
): Promise<void> {
  const body = { metadata: { uid, annotations, ...expect } };
  const updated = await fleet.routes.hub.request<object>("PATCH", objectPath("MultiClusterService", namespace, name), {
    body,
  });
  fleet.store.recordWrite(HUB, parseObject("MultiClusterService", updated));
}
