import type { Flow } from "../flow/types";
import { msg } from "../language/text";
import { listed } from "../language/words";
import { FINALIZER } from "../objects/keys";
import { ownPolicies } from "./edit";
import { ownerCheck } from "./preflight";
import { type Proposal, refusal } from "./types";

export function proposeDelete(flow: Flow): Proposal {
  const { mcs, serviceExport, serviceImport, consumers, mode, consumerServiceName, optedIn } = flow.declaration;
  const { exporting, importing } =
    mode === "import" ? ownPolicies(flow) : { exporting: undefined, importing: undefined };
  // A policy that also places the Service is still needed for that.
  const placesService = exporting?.spec.resourceSelectors.some(({ kind }) => kind === "Service");
  const doomed = [mcs, serviceImport, serviceExport, importing, placesService ? undefined : exporting].filter(
    (object) => object !== undefined,
  );
  if (doomed.length === 0) return refusal("gone", msg`Its declaration is gone already.`);
  const where = listed(consumers, 6);
  return {
    operations: doomed.map((seen) => ({ verb: "delete", seen })),
    checks: doomed.flatMap(ownerCheck),
    effects: [
      ...(consumers.length > 0
        ? [
            mode === "import"
              ? msg`Goes: ${consumerServiceName} and its slices in ${where}. Calls to it will fail.`
              : msg`Goes: the copies of other clusters' endpoints in ${where}${optedIn ? msg`, Fairlead's too while an engine runs` : ""}.`,
          ]
        : []),
      ...(mode === "load-balancer"
        ? [
            optedIn
              ? msg`Goes: its ports on the gateway. Calls to them will fail.`
              : msg`Goes: the load balancer, once its provider removes it.`,
          ]
        : []),
      flow.declaration.plainHub
        ? msg`Stays: the workload, the Service and its export in the members.`
        : msg`Stays: the workload, and the Service on the control plane and in the members${mode === "cross-cluster" ? msg`, with its binding` : ""}.`,
      ...(placesService
        ? [msg`Stays: the PropagationPolicy ${exporting?.metadata.name}, which also places the Service.`]
        : []),
      ...(mcs?.metadata.finalizers.includes(FINALIZER.mcs)
        ? [msg`If Karmada's feature gate has been turned off since, the deletion will hang on its finalizer.`]
        : []),
    ],
  };
}
