import { type Facts, factsOf } from "../fleet/facts";
import { type FleetReader, HUB } from "../fleet/reader";
import { serviceKindDeclaredBy } from "../fleet/service-kinds";
import { withWrites, written } from "../fleet/with-writes";
import { hubWorkloads } from "../flow/backends";
import { portsFor, selectorFor, serviceFor } from "../form/new-service";
import { type NewObject, type Operation, targetOf } from "../form/operations";
import { blocked, type PreflightContext } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { authoringFor } from "../mechanisms";
import { hubService } from "../mechanisms/common/declared";
import { idOfForm } from "../mechanisms/complete-form";
import { parseObject } from "../objects/kinds";
import { named } from "../objects/meta";
import { preflight } from "./preflight";
import type { CheckedProposal } from "./types";

const share = (facts: Facts, form: ServiceForm, context: PreflightContext) =>
  preflight(facts, form, context, authoringFor(facts.fleet, form.goal).create(facts, form, context));

/** The Service goes after the policies, so that no broader one claims it, and before what shares it. */
function beforeDeclaration<T>(items: T[], item: T, objectOf: (item: T) => Pick<NewObject, "kind">): T[] {
  const first = items.findIndex((each) => serviceKindDeclaredBy(objectOf(each).kind));
  return items.toSpliced(first === -1 ? items.length : first, 0, item);
}

function shareWithNewService(facts: Facts, form: ServiceForm, context: PreflightContext): CheckedProposal {
  const { namespace, name } = form;
  const workload = named(hubWorkloads(facts), name);
  if (!workload || Object.keys(selectorFor(workload)).length === 0)
    return blocked(
      "workload",
      msg("The control plane has no workload {namespace}/{name} to make a Service from.", { namespace, name }),
      "name",
    );
  if (portsFor(workload, form.port).length === 0)
    return blocked("port", msg("Its containers declare no port. Give the one that they listen on."), "name");
  const body = serviceFor(workload, form.port);
  const fleet = withWrites(facts.fleet, [written(HUB, parseObject("Service", body))]);
  const proposal = share(factsOf(fleet, facts.id, facts.now), form, context);
  if (!proposal.manifests) return proposal;
  return {
    ...proposal,
    operations: beforeDeclaration<Operation>(proposal.operations, { verb: "create", body }, targetOf),
    manifests: beforeDeclaration(proposal.manifests, body, (each) => each),
  };
}

export function proposeCreate(
  fleet: FleetReader,
  form: ServiceForm,
  context: PreflightContext,
  now: number,
): CheckedProposal {
  const facts = factsOf(fleet, idOfForm(form), now);
  return (form.createService && !hubService(facts) ? shareWithNewService : share)(facts, form, context);
}
