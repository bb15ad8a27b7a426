import { sortBy, uniqBy } from "es-toolkit";
import type { FleetReader } from "../fleet/reader";
import { DECLARING_KINDS } from "../fleet/service-kinds";
import { withWrites } from "../fleet/with-writes";
import type { PreflightContext } from "../form/proposal";
import { POLICY_KINDS } from "../objects/kinds";
import type { ManifestFinding } from "./finding";
import { Inventory } from "./inventory";
import type { Located, ManifestFile } from "./manifest";
import { preflightFindings } from "./over-fleet";
import { writesOf } from "./overlay";
import { DECLARATION_RULES } from "./rules/declaration";
import { IMPORT_RULES } from "./rules/imports";
import { misnamedFindings } from "./rules/misnamed";
import { NAME_RULES } from "./rules/names";
import { PLACEMENT_RULES } from "./rules/placement";
import { objectFindings, textFindings } from "./rules/syntax";
import { WORKLOAD_RULES } from "./rules/workloads";
import { sharingsIn } from "./sharing";

const RULES = [...NAME_RULES, ...DECLARATION_RULES, ...IMPORT_RULES, ...PLACEMENT_RULES, ...WORKLOAD_RULES];

const ALWAYS_CHECKED: string[] = [...DECLARING_KINDS, ...POLICY_KINDS];

export interface Checked {
  findings: ManifestFinding[];
  /** How many multi-cluster services the files declare or touch. */
  services: number;
}

/** Without `over`, it reports only what the files prove. */
export function checkManifests(
  files: ManifestFile[],
  manifests: Located[],
  over?: { fleet: FleetReader; context: PreflightContext; now: number },
): Checked {
  const sharings = sharingsIn(manifests, Inventory.of(manifests, over?.fleet));
  const fleets = over && { ...over, before: over.fleet, laidOver: withWrites(over.fleet, writesOf(manifests)) };
  const shared = new Set(sharings.map(({ service }) => service?.source));
  const checked = manifests.filter(({ kind, source }) => ALWAYS_CHECKED.includes(kind) || shared.has(source));
  const checkedFiles = new Set(checked.map(({ source }) => source.file));
  const findings = [
    ...files.filter(({ file }) => checkedFiles.has(file)).flatMap(textFindings),
    ...files.flatMap(({ file, documents }) => documents.flatMap((document) => misnamedFindings({ ...document, file }))),
    ...checked.flatMap(({ source }) => objectFindings(source)),
    ...sharings.flatMap((sharing) => {
      const found = RULES.flatMap((rule) => rule(sharing));
      // The fleet's copy of an object that is not valid in the files would be checked in its place.
      const isValid = [sharing.mcs, sharing.serviceExport, sharing.serviceImport, sharing.service].every(
        (each) => !each || each.object,
      );
      return fleets && isValid ? [...found, ...preflightFindings(sharing, fleets, found)] : found;
    }),
  ];
  return {
    findings: sortBy(
      uniqBy(findings, ({ code, file, line, summary }) => [code, file, line, summary].join()),
      ["file", "line"],
    ),
    services: sharings.length,
  };
}
