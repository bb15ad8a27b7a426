import type { CrossCluster, LoadBalancer, Untyped } from "../../flow/declaration";
import { registeredClusters } from "../../flow/members";
import { newObject } from "../../form/operations";
import { msg } from "../../language/text";
import { clusterNames } from "../../objects/clusters";
import type { Repairer } from "../mechanism";
import { clusterMeant, serviceMeant } from "./likely-names";
import { typeOf } from "./mcs-declaration";
import { clusterTargets } from "./mcs-form";

const correctCluster: Repairer<CrossCluster | LoadBalancer | Untyped> = (flow, { cluster = "" }) => {
  const { mcs, legacy } = flow.declaration;
  const provides = flow.declaration.unknownClusters.some((each) => each.name === cluster && each.provides);
  const meant = clusterMeant(flow, cluster, clusterNames(registeredClusters(flow)), provides).similar;
  if (!mcs || !meant || legacy) return undefined;
  const correct = (targets: { name: string }[]) =>
    targets.some(({ name }) => name === cluster)
      ? clusterTargets(targets.map(({ name }) => (name === cluster ? meant : name)))
      : undefined;
  const spec = {
    providerClusters: correct(mcs.spec.providerClusters),
    consumerClusters: correct(mcs.spec.consumerClusters),
  };
  return {
    label: msg("Change it to {name}", { name: meant }),
    operations: [{ verb: "patch", seen: mcs, body: { spec } }],
  };
};

const own = (map: Record<string, string>) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !key.includes("karmada.io/")));

const rename: Repairer<CrossCluster | LoadBalancer | Untyped> = (flow) => {
  const { mcs } = flow.declaration;
  const name = serviceMeant(flow);
  if (!mcs || !name) return undefined;
  const { namespace, labels, annotations } = mcs.metadata;
  const spec = JSON.parse(
    JSON.stringify(mcs.spec, (_, value) => (Array.isArray(value) && value.length === 0 ? undefined : value)),
  );
  const bothTypes = mcs.spec.types.length > 1;
  const body = newObject(
    "MultiClusterService",
    { name, namespace, labels: own(labels), annotations: own(annotations) },
    // The webhook refuses to create one of both types.
    { ...spec, types: bothTypes ? [typeOf(mcs)] : spec.types },
  );
  return {
    effects: bothTypes ? [msg("It keeps only the type CrossCluster, as Karmada refuses two.")] : [],
    label: msg("Rename it to {name}", { name }),
    renamedTo: name,
    operations: [
      { verb: "create", body },
      { verb: "delete", seen: mcs },
    ],
  };
};

export const MCS_REPAIRS = { "cluster-not-found": correctCluster, "service-not-found": rename };
