import { isWorkFor } from "../../fleet/belonging";
import type { Facts } from "../../fleet/facts";
import { HUB, isTemporary, latest } from "../../fleet/reader";
import { serviceTopic } from "../../fleet/topics";
import type { KarmadaImport } from "../../flow/declaration";
import { drainsOn, isDrained } from "../../flow/drains";
import { bindingOf } from "../../flow/works";
import { clusterOfWork, isSuspended, manifestOf, targetsOf } from "../../objects/works";
import { excludes } from "../../placement/clusters";
import { policyOfNamesake } from "../../placement/policies";
import { sortedUnique } from "../../util/collections";
import { hubService, undeclared } from "../common/declared";
import { importOf, readImport } from "../common/import-declaration";

/** Where an export or import went: by its binding and Works, or else by the members that hold it. */
function placesOf(facts: Facts, kind: "ServiceExport" | "ServiceImport"): string[] {
  const works = latest(facts.ofService(HUB, "Work")) ?? [];
  const byWork = works.filter((work) => manifestOf(work, kind)).map(clusterOfWork);
  const bindings = facts.ofService(HUB, "ResourceBinding");
  const held =
    latest(bindings) || bindings.unknown?.why === "loading" ? [] : facts.fleet.holders(kind, serviceTopic(facts.id));
  return [...targetsOf(bindingOf(facts, kind)), ...byWork, ...held];
}

export function declareKarmadaImport(facts: Facts): KarmadaImport {
  const serviceImport = importOf(facts);
  const serviceExport = latest(facts.ofService(HUB, "ServiceExport"))?.[0];
  const service = hubService(facts);
  const common = { ...undeclared(facts), mechanism: "karmada-import", service, portsFrom: service } as const;
  if (!serviceExport && !serviceImport) return common;
  // Karmada also collects from a member in which someone made the export by hand.
  const collectedFrom = (latest(facts.ofService(HUB, "Work")) ?? [])
    .filter((work) => isSuspended(work) && isWorkFor(facts.id, work))
    .map(clusterOfWork);
  const stillExports = (cluster: string) => facts.ofService(cluster, "ServiceExport").items?.length !== 0;
  const ingresses = serviceImport ? undefined : facts.inNamespace(HUB, "MultiClusterIngress");
  const exporters = placesOf(facts, "ServiceExport");
  const policy = serviceExport && policyOfNamesake(facts, "ServiceExport");
  const drains = drainsOn(policy, (cluster) => excludes(policy?.spec.placement, cluster));
  return {
    ...common,
    ...readImport(serviceImport),
    inEffect: true,
    objects: [serviceExport, serviceImport].filter((object) => object !== undefined),
    serviceExport,
    // The Work of an export cannot be removed from a cluster that is down, so it outlasts a drain.
    providers: sortedUnique([
      ...exporters,
      ...collectedFrom.filter((cluster) => exporters.includes(cluster) || stillExports(cluster)),
    ]).filter((cluster) => !isDrained(drains, cluster)),
    drains,
    consumers: sortedUnique(placesOf(facts, "ServiceImport")),
    accepted: true,
    usersUnknown: isTemporary(ingresses?.unknown) ? ingresses?.unknown : undefined,
  };
}
