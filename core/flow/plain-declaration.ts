import type { Facts } from "../fleet/facts";
import { latest } from "../fleet/reader";
import { clusternetDerivedName, exportNamedBy } from "../objects/clusternet";
import type { ServiceImport } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import { sortedUnique } from "../util/collections";
import type { Declaration } from "./types";

export const CONSUMERS_FIELD = `metadata.annotations[${ANNOTATION.consumers}]`;

/** Names apart by commas or spaces, or `*` for every member. */
export function consumersNamedBy(serviceImport: ServiceImport | undefined): string[] | "all" {
  const names = sortedUnique(
    (serviceImport?.metadata.annotations[ANNOTATION.consumers] ?? "").split(/[\s,]+/).filter(Boolean),
  );
  return names.includes("*") ? "all" : names;
}

/** Without Karmada nothing places an object: members hold their own exports, and the import names its consumers. */
export function declareOnPlainHub(facts: Facts, serviceImport: ServiceImport | undefined): Partial<Declaration> {
  const labelled = serviceImport && exportNamedBy(serviceImport);
  const exported = labelled ?? facts.id;
  const members = facts.fleet.members();
  const exportsIn = (member: string) => facts.ofName(exported)(member, "ServiceExport");
  const serviceExport = members.flatMap((member) => latest(exportsIn(member)) ?? [])[0];
  const named = consumersNamedBy(serviceImport);
  const wanted = named === "all" ? members : named;
  return {
    mode: serviceImport || serviceExport ? "import" : "none",
    service: undefined,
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
    unknownClusters: wanted.filter((name) => !members.includes(name)).map((name) => ({ name, field: CONSUMERS_FIELD })),
  };
}
