import type { Facts } from "../../fleet/facts";
import type { CrossCluster, LoadBalancer } from "../../flow/declaration";
import { newObject, syncAnnotations, syncPatch } from "../../form/operations";
import type { PreflightContext } from "../../form/proposal";
import {
  type Clusters,
  changedClusters,
  clustersFrom,
  type Goal,
  namesOf,
  type ServiceForm,
} from "../../form/service-form";
import { msg, type Text } from "../../language/text";
import type { MultiClusterService } from "../../objects/karmada";
import { FINALIZER } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import type { Authoring, Removal, WouldBe } from "../mechanism";
import { hubService } from "./declared";
import { createMissing, noService, sharedAlready } from "./karmada-create";
import type { Placement } from "./karmada-would-be";
import { mcsOf } from "./mcs-declaration";

export const clusterTargets = (clusters: Clusters) => namesOf(clusters)?.map((name) => ({ name }));

interface McsForm {
  goal: Goal;
  specOf(form: ServiceForm, service: Service): object;
  /** `declared` is the MultiClusterService once Karmada has accepted it. */
  foresee(
    facts: Facts,
    form: ServiceForm,
    context: PreflightContext,
    given: Pick<Placement, "service" | "declared">,
  ): WouldBe;
}

/** The form's part of a mechanism that is declared by one MultiClusterService. */
export function mcsAuthoring({ goal, specOf, foresee }: McsForm): Authoring<CrossCluster | LoadBalancer> {
  const wouldBe = (facts: Facts, form: ServiceForm, context: PreflightContext, service: Service) => {
    const metadata = { namespace: form.namespace, name: form.name, finalizers: [FINALIZER.mcs] };
    const mcs = { metadata, spec: specOf(form, service), status: mcsOf(facts)?.status };
    return foresee(facts, form, context, { service, declared: { MultiClusterService: [mcs] } });
  };
  return {
    describe({ id: { namespace, name }, declaration: { mcs, legacy, optedIn } }) {
      if (legacy) return undefined;
      const names = (targets: { name: string }[]) => clustersFrom(targets.map((target) => target.name));
      const { providerClusters, consumerClusters } = mcs.spec;
      return {
        goal,
        namespace,
        name,
        providers: names(providerClusters),
        consumers: names(consumerClusters),
        sync: optedIn,
      };
    },
    create(facts, form, context) {
      if (mcsOf(facts)) return sharedAlready(facts);
      const service = hubService(facts);
      if (!service) return noService(facts);
      const metadata = { name: form.name, namespace: form.namespace, annotations: syncAnnotations(form.sync) };
      return {
        ...createMissing(facts, [newObject("MultiClusterService", metadata, specOf(form, service))]),
        wouldBe: wouldBe(facts, form, context, service),
      };
    },
    edit({ facts, declaration: { mcs, service } }, from, to, context) {
      if (!service) return noService(facts);
      const { providers, consumers } = changedClusters(from, to);
      const metadata = syncPatch(from, to);
      // A merge patch of only these fields keeps every field that the form does not know.
      const list = (clusters: Clusters | undefined) => clusters && (clusterTargets(clusters) ?? null);
      const body = { metadata, spec: { providerClusters: list(providers), consumerClusters: list(consumers) } };
      return {
        operations: providers || consumers || metadata ? [{ verb: "patch", seen: mcs, body }] : [],
        checks: [],
        effects: [],
        wouldBe: wouldBe(facts, to, context, service),
      };
    },
  };
}

/** `effects` say what goes and what stays. */
export const mcsRemoval = (mcs: MultiClusterService | undefined, effects: Text[]): Removal => ({
  objects: mcs ? [mcs] : [],
  effects: [
    ...effects,
    ...(mcs?.metadata.finalizers.includes(FINALIZER.mcs)
      ? [
          msg(
            "If the MultiClusterService feature gate has been turned off since this service was created, the deletion will hang on its finalizer.",
          ),
        ]
      : []),
  ],
});
