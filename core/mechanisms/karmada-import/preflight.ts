import type { Facts } from "../../fleet/facts";
import { HUB } from "../../fleet/reader";
import type { Check, PreflightContext } from "../../form/proposal";
import { CLUSTER_FIELDS, type ServiceForm } from "../../form/service-form";
import { msg } from "../../language/text";
import { DERIVED_PREFIX } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { named } from "../../objects/meta";
import { policyOfNamesake } from "../../placement/policies";
import { importPorts, importSpec } from "../common/import-form";
import { memberChecks, permissionCheck } from "../common/karmada-checks";
import { WOULD_CARRY } from "../common/karmada-create";
import { fleetAfter, isAdmitted, type Placement, registeredAmong } from "../common/karmada-would-be";
import type { WouldBe } from "../mechanism";
import { exportPlacesService } from "./policies";

/** A policy may name any cluster, so no rule would find these. */
function unregisteredChecks(facts: Facts, form: ServiceForm): Check[] {
  const registered = facts.inCluster(HUB, "Cluster").items;
  return CLUSTER_FIELDS.flatMap((field) =>
    (form[field] === "all" ? [] : form[field])
      .filter((name) => registered && !named(registered, name))
      .map(
        (name): Check => ({
          key: `cluster-not-found@${name}`,
          code: "cluster-not-found",
          cluster: name,
          severity: "error",
          field,
          message: msg("No cluster named {name} is registered.", { name }),
        }),
      ),
  );
}

function placementOfImport(facts: Facts, form: ServiceForm, service: Service): Placement {
  const metadata = { namespace: form.namespace, name: form.name };
  const [providers, consumers] = [registeredAmong(facts, form.providers), registeredAmong(facts, form.consumers)];
  const derived = {
    metadata: { ...metadata, name: DERIVED_PREFIX + form.name },
    spec: { ports: importPorts(service), clusterIP: form.headless ? "None" : undefined },
  };
  const importPolicy = policyOfNamesake(facts, "ServiceImport");
  // Karmada derives no headless Service, but our engine does.
  const clusters =
    !form.headless || form.sync ? consumers.filter((cluster) => isAdmitted(facts, cluster, importPolicy)) : [];
  return {
    service,
    providers,
    consumers,
    receivers: exportPlacesService(facts) ? providers : undefined,
    policy: policyOfNamesake(facts, "Service"),
    declared: {
      ServiceExport: [{ metadata }],
      ServiceImport: [{ metadata, spec: importSpec(form, service) }],
      Service: [service, derived],
    },
    bound: [
      { kind: "ServiceExport", name: form.name, clusters: providers },
      { kind: "ServiceImport", name: form.name, clusters: consumers },
      { kind: "Service", name: derived.metadata.name, clusters },
    ],
    derived: { service: derived, clusters },
    copiesOwnSlices: true,
  };
}

export function foreseeImport(facts: Facts, form: ServiceForm, context: PreflightContext, service: Service): WouldBe {
  const placement = placementOfImport(facts, form, service);
  const unregistered = unregisteredChecks(facts, form);
  return {
    fleet: fleetAfter(facts, placement),
    hub: WOULD_CARRY,
    checks: ({ declaration }, ofFindings) => [
      ...unregistered,
      ...ofFindings.filter(({ key }) => !unregistered.some((each) => each.key === key)),
      ...permissionCheck(facts, form, context),
      ...(placement.receivers ? declaration.providers : []).flatMap((cluster) =>
        memberChecks(facts, service, context, cluster, false),
      ),
    ],
  };
}
