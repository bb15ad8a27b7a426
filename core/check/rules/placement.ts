import type { CheckCode } from "../../findings/catalogue/manifests";
import { serviceTopic } from "../../fleet/topics";
import { hasCluster } from "../../form/service-form";
import { listed } from "../../language/words";
import { POLICY_KINDS } from "../../objects/kinds";
import { named } from "../../objects/meta";
import type { Manifest } from "../manifest";
import {
  clustersOf,
  findingIn,
  isPlacedByMcs,
  policyOf,
  providersOf,
  type Sharing,
  type SharingRule,
  titleOf,
} from "../sharing";

export const PLACEMENT = ["spec", "placement"];

export const noPolicy = ({ inventory, id }: Sharing, manifest: Manifest) =>
  `No policy ${inventory.isComplete(POLICY_KINDS, id) ? "in the files or on the control plane" : "in the files"} selects the ${titleOf(manifest)}.`;

/** Whether every provider was read, and has a Service of the name. */
export function isServiceInProviders(sharing: Sharing): boolean {
  const { fleet } = sharing.inventory;
  const providers = providersOf(sharing);
  const members = fleet?.members().filter((cluster) => providers && hasCluster(providers, cluster)) ?? [];
  return (
    members.length > 0 &&
    members.every((cluster) => named(fleet?.read(cluster, "Service", serviceTopic(sharing.id)).items, sharing.id.name))
  );
}

/** The providers that are named, and that a policy leaves out. Empty where that cannot be told. */
export function providersLeftOut(sharing: Sharing, manifests: Manifest[]): string[] {
  const providers = providersOf(sharing);
  const placements = manifests.map((each) => clustersOf(sharing, policyOf(sharing, each)?.object));
  return Array.isArray(providers)
    ? providers.filter((cluster) => placements.every((clusters) => clusters && !hasCluster(clusters, cluster)))
    : [];
}

function unplaced(sharing: Sharing, manifest: Manifest | undefined, code: CheckCode, where: string) {
  const { inventory, id } = sharing;
  if (!manifest?.object || policyOf(sharing, manifest)) return [];
  // A fleet whose policies were not read may well have one.
  const severity = inventory.fleet && !inventory.isComplete(POLICY_KINDS, id) ? "warning" : "error";
  const fix = `Add a PropagationPolicy that places it in ${where}.${inventory.fleet ? "" : " If one exists elsewhere, give its file with another -f."}`;
  return [findingIn(sharing, manifest, code, noPolicy(sharing, manifest), { severity, fix })];
}

const exportAndImport: SharingRule = (sharing) => {
  const { serviceExport, serviceImport, service, isPlain } = sharing;
  if (isPlain) return [];
  const providers = "the clusters where the Pods run";
  const findings = [
    ...unplaced(sharing, serviceExport, "export-not-propagated", providers),
    ...unplaced(sharing, serviceImport, "import-not-propagated", "the clusters that call the service"),
  ];
  if (!serviceExport || !service || isPlacedByMcs(sharing)) return findings;
  const policy = policyOf(sharing, service);
  if (!policy)
    return isServiceInProviders(sharing)
      ? findings
      : [...findings, ...unplaced(sharing, service, "service-not-scheduled", providers)];
  const leftOut = providersLeftOut(sharing, [service]);
  if (leftOut.length === 0) return findings;
  const summary = `The export goes to ${listed(leftOut, 10)}, where the ${titleOf(policy)} does not place the Service.`;
  return [
    ...findings,
    findingIn(sharing, policy, "service-not-scheduled", summary, {
      path: PLACEMENT,
      fix: "Place the Service wherever the export goes.",
    }),
  ];
};

export const PLACEMENT_RULES = [exportAndImport];
