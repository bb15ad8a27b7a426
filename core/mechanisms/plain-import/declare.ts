import type { Facts } from "../../fleet/facts";
import { latest } from "../../fleet/reader";
import type { PlainImport } from "../../flow/declaration";
import { clusternetDerivedName, exportNamedBy } from "../../objects/clusternet";
import { sortedUnique } from "../../util/collections";
import { undeclared } from "../common/declared";
import { importOf, readImport } from "../common/import-declaration";
import { CONSUMERS_FIELD, consumersNamedBy } from "./consumers";

/** Without Karmada nothing places an object: members hold their own exports, and the import names its consumers. */
export function declarePlainImport(facts: Facts): PlainImport {
  const serviceImport = importOf(facts);
  const labelled = serviceImport && exportNamedBy(serviceImport);
  const exported = labelled ?? facts.id;
  const members = facts.fleet.members();
  const exportsIn = (member: string) => facts.ofName(exported)(member, "ServiceExport");
  const serviceExport = members.flatMap((member) => latest(exportsIn(member)) ?? [])[0];
  const named = consumersNamedBy(serviceImport);
  const wanted = named === "all" ? members : named;
  return {
    ...undeclared(facts),
    ...readImport(serviceImport),
    mechanism: "plain-import",
    inEffect: Boolean(serviceImport ?? serviceExport),
    objects: serviceImport ? [serviceImport] : [],
    exported,
    ...(labelled && { consumerServiceName: clusternetDerivedName(labelled) }),
    // A member that has never answered may hold the export, so its copies must not look unwanted.
    providers: sortedUnique(
      members.filter(
        (member) => exportsIn(member).unknown?.why !== "not-served" && latest(exportsIn(member))?.length !== 0,
      ),
    ),
    consumers: sortedUnique(wanted.filter((name) => members.includes(name))),
    allConsumers: named === "all",
    unknownClusters: wanted
      .filter((name) => !members.includes(name))
      .map((name) => ({ name, field: CONSUMERS_FIELD, provides: false })),
  };
}
