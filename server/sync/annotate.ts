import { HUB } from "@/core/fleet/reader";
import type { MultiClusterService, ServiceImport } from "@/core/objects/karmada";
import { parseObject } from "@/core/objects/kinds";
import type { Actor } from "../actor";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath } from "../kube/paths";
import { logWrite } from "../log";

/**
 * Sets annotations, and removes those that are null. The UID keeps it from changing a newer object of the same name.
 */
export async function annotate(
  fleet: ConnectedFleet,
  { hub, name: by, wrote }: Actor,
  { kind, metadata: { namespace, name, uid } }: MultiClusterService | ServiceImport,
  annotations: Record<string, string | null>,
  expect: { resourceVersion?: string } = {},
): Promise<void> {
  const updated = await hub.request<object>("PATCH", objectPath(kind, namespace, name), {
    body: { metadata: { uid, annotations, ...expect } },
  });
  logWrite(
    { by, verb: "patch", cluster: fleet.controlPlane, kind, namespace, name },
    { routine: by === "operator" || by === "engine" },
  );
  const object = parseObject(kind, updated);
  wrote?.({ verb: "patch", kind, metadata: object.metadata });
  fleet.store.recordWrite(HUB, object);
}
