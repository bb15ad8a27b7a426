import { titleOf } from "../findings/catalogue/placing";
import { factsOf } from "../fleet/facts";
import { serviceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import { selectedWorkloads } from "../flow/backends";
import type { Flow } from "../flow/types";
import { type Check, hasError, type PreflightContext } from "../form/proposal";
import { msg } from "../language/text";
import { listed } from "../language/words";
import type { Policy } from "../objects/policies";
import { choosePolicy, policiesOf, type Subject, selects } from "../placement/policies";
import { lossChecks } from "./remaining";

/** What must be in a provider for it to have endpoints. A MultiClusterService places its Service by itself. */
function needsOf(flow: Flow): Subject[] {
  const { objects, service, mechanism } = flow.declaration;
  return [
    ...objects.filter(({ kind }) => kind === "ServiceExport"),
    ...(service && mechanism !== "cross-cluster" ? [service] : []),
    ...selectedWorkloads(flow).map(({ workload }) => workload),
  ];
}

/**
 * A policy that also places another service's export, Service or Pods drains that service too. No tick may leave it
 * without an endpoint.
 */
export function siblingChecks(own: Flow, policy: Policy, cluster: string, context: PreflightContext): Check[] {
  const { fleet, now } = own.facts;
  const isPlaced = (flow: Flow) =>
    (policy.kind !== "PropagationPolicy" || flow.id.namespace === policy.metadata.namespace) &&
    needsOf(flow).some(
      (subject) =>
        selects(policy, subject) &&
        choosePolicy(policiesOf(factsOf(fleet, flow.id, now)), subject)?.metadata.uid === policy.metadata.uid,
    );
  const gone = own.declaration.drains.all.filter(({ inForce }) => inForce).map((drain) => drain.cluster);
  const stranded = (context.flows?.() ?? []).filter(
    (flow) =>
      flow.providers.some((each) => each.cluster === cluster && each.ready !== 0) &&
      serviceKey(flow.id) !== serviceKey(own.id) &&
      isPlaced(flow) &&
      hasError(lossChecks(flow, cluster, gone)),
  );
  if (stranded.length === 0) return [];
  const names = stranded.map(({ id }) =>
    context.maySee?.(id.namespace) === false ? msg("a service of another namespace") : serviceTopic(id),
  );
  const message = msg("{policy} also places what {services} needs, which would be left with no live endpoint.", {
    policy: titleOf(policy),
    services: listed(names),
  });
  return [{ key: "sibling", severity: "error", message }];
}
