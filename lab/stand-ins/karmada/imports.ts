import { DERIVED_PREFIX, SLICE_MANAGER } from "@/core/objects/keys";
import { withoutFinalizer } from "../edits";
import { isLive, labelOf, type Resource } from "../resource";
import { HUB, keyOf } from "../world";
import { type Controller, ensure, needing, remove, update } from "../writes";
import { CONTROLLERS } from "./clusters";
import { abandonedWorks, collectedWorks, serviceOfWork } from "./collected";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { clusterOf, manifestIn } from "./work";

/** The derived Service takes its ports from the import, whatever the exported Service has. */
const derivedService = ({ metadata: { namespace, name }, spec }: Resource): Resource => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { namespace, name: DERIVED_PREFIX + name },
  spec: {
    type: "ClusterIP",
    ports: spec?.ports?.map(({ name, port, protocol = "TCP", appProtocol }) => ({
      name: name || undefined,
      port,
      targetPort: port,
      protocol,
      appProtocol,
    })),
  },
});

/**
 * Creates the derived Service of each import on the control plane, and deletes it with the import. A Headless import
 * gets none.
 */
export const deriveServices: Controller = (world) => {
  const hasLostItsImport = ({ metadata: { namespace, name } }: Resource) =>
    name.startsWith(DERIVED_PREFIX) &&
    world.seenDeleted.has(
      keyOf(HUB, { kind: "ServiceImport", metadata: { namespace, name: name.slice(DERIVED_PREFIX.length) } }),
    );
  return needing(
    [CONTROLLERS],
    [
      ...world
        .all(HUB, "ServiceImport")
        .filter((each) => isLive(each) && each.spec?.type === "ClusterSetIP")
        .flatMap((each) => ensure(world, HUB, derivedService(each))),
      ...world
        .all(HUB, "Service")
        .filter(hasLostItsImport)
        .flatMap((service) => remove(HUB, service)),
    ],
  );
};

function importedSlice(work: Resource): Resource[] {
  const slice = manifestIn(work);
  if (!slice) return [];
  const metadata = {
    namespace: slice.metadata.namespace,
    name: `imported-${clusterOf(work)}-${slice.metadata.name}`,
    labels: {
      [LABEL.serviceName]: DERIVED_PREFIX + serviceOfWork("ServiceExport", work).name,
      [LABEL.sliceManager]: SLICE_MANAGER.import,
      [LABEL.workId]: labelOf(work, LABEL.workId) ?? "",
    },
    annotations: {
      [ANNOTATION.workName]: work.metadata.name,
      [ANNOTATION.workNamespace]: work.metadata.namespace ?? "",
    },
  };
  return [{ ...slice, metadata }];
}

/** Puts each slice that was collected for an export on the control plane, whether or not anything imports it. */
export const importSlices: Controller = (world) => {
  const wanted = collectedWorks(world, "ServiceExport").filter(isLive).flatMap(importedSlice);
  const keys = new Set(wanted.map((slice) => keyOf(HUB, slice)));
  const unwanted = world
    .all(HUB, "EndpointSlice")
    .filter((slice) => labelOf(slice, LABEL.sliceManager) === SLICE_MANAGER.import && !keys.has(keyOf(HUB, slice)));
  return needing(
    [CONTROLLERS, { part: "dispatch" }],
    [
      ...wanted.flatMap((slice) => ensure(world, HUB, slice)),
      ...unwanted.flatMap((slice) => remove(HUB, slice)),
      ...abandonedWorks(world, "ServiceExport").flatMap((work) =>
        update(HUB, work, withoutFinalizer(work, FINALIZER.imported)),
      ),
    ],
  );
};
