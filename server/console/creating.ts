import { uniq } from "es-toolkit";
import type { ViewerView } from "@/core/api/types";
import { isPlainHub } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { type FleetObject, type Kind, WORKLOAD_KINDS } from "@/core/objects/kinds";
import type { Workload } from "@/core/objects/kubernetes";
import { formOptions } from "@/core/report/form-options";
import { describeLack, holdsIn, LIST_CLUSTERS, type Rights } from "../access/rights";
import { withoutMembers } from "../access/visibility";
import type { Fleet } from "../fleet/fleet";
import { shareableServices } from "./shareable-services";

// Whether one user may create a service, and from what.

const namespacesOf = (objects: FleetObject[]) => uniq(objects.map(({ metadata }) => metadata.namespace ?? ""));

export async function formOptionsFor(fleet: Fleet, rights: Rights, hidden: string[], chosen?: string) {
  const reader = withoutMembers(fleet, hidden);
  const services = await listableAmong(rights, "Service", shareableServices(fleet, reader));
  // Without Karmada, a Service on the hub reaches no member.
  const workloads = await Promise.all(
    (isPlainHub(fleet) ? [] : WORKLOAD_KINDS).map((kind) =>
      listableAmong<Workload>(rights, kind, fleet.store.all(HUB, kind)),
    ),
  );
  return formOptions(
    reader,
    { services, workloads: await listableAmong(rights, "Service", workloads.flat()) },
    chosen,
    fleet.now(),
  );
}

/** The objects in whose namespaces the user may list the kind. */
async function listableAmong<T extends FleetObject>(rights: Rights, kind: Kind, objects: T[]): Promise<T[]> {
  const places = await rights.where("list", kind, () => namespacesOf(objects));
  return objects.filter(({ metadata }) => holdsIn(places, metadata.namespace ?? ""));
}

export async function viewerOf(fleet: Fleet, rights: Rights): Promise<ViewerView> {
  const mayCreate = async (kind: ServiceKind) => {
    const places = await rights.where("create", kind, () => namespacesOf(shareableServices(fleet, fleet)));
    return places === "everywhere" || places.size > 0;
  };
  const creates = (await mayCreate("MultiClusterService")) || (await mayCreate("ServiceImport"));
  return {
    name: rights.viewer?.name,
    denied: {
      create: creates
        ? undefined
        : describeLack({ verb: "create", kind: isPlainHub(fleet) ? "ServiceImport" : "MultiClusterService" }),
      clusters: await rights.lack(LIST_CLUSTERS),
    },
  };
}
