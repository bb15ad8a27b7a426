import { listed } from "../../language/words";
import { kinship } from "../../mechanisms/common/likely-service";
import { POLICY_KINDS } from "../../objects/kinds";
import type { Service } from "../../objects/kubernetes";
import { portLabel, portsOfContainers } from "../../objects/pods";
import { formatLabels, selectsPods } from "../../objects/selectors";
import { sortedUnique } from "../../util/collections";
import { isMisspelling } from "../../util/misspelling";
import type { ManifestFinding } from "../finding";
import type { Manifest } from "../manifest";
import { findingIn, policyOf, providersOf, type Sharing, type SharingRule, titleOf } from "../sharing";
import { noPolicy, PLACEMENT, providersLeftOut } from "./placement";

const labelsOf = ({ pods }: Manifest) => pods?.metadata.labels ?? {};

/** The workloads in the files that the Service selects. These rules judge them, as they may have no Pods yet. */
export const selectedInFiles = ({ id, inventory, service }: Sharing) =>
  inventory
    .workloads(id.namespace)
    .filter((each) => each.source && service?.object && selectsPods(service.object, labelsOf(each)));

/** A workload that another Service selects is that one's, unless it has this service's name. */
function selectorMatchesNothing(sharing: Sharing, { spec: { selector } }: Service, workloads: Manifest[]) {
  const { id, inventory, service } = sharing;
  const others = inventory.all("Service", id.namespace).flatMap(({ object }) => object ?? []);
  const candidates = workloads.filter(
    (each) => each.source && (each.name === id.name || !others.some((other) => selectsPods(other, labelsOf(each)))),
  );
  const resembles = (workload: Manifest) =>
    kinship(id.name, workload.name) > 0 ||
    Object.values(selector).some((wanted) =>
      Object.values(labelsOf(workload)).some((value) => isMisspelling(wanted, value)),
    );
  const likely = candidates.find(resembles);
  const nearest = likely ?? candidates[0];
  // Beside a fleet, an unlike workload says nothing: the Pods of this one may run there already.
  if (!nearest || (!likely && inventory.fleet)) return [];
  const summary = `No workload ${inventory.fleet ? "would have" : "in the files has"} ${formatLabels(selector)}. The Pods of the ${titleOf(nearest)} have ${formatLabels(labelsOf(nearest)) || "no labels"}.`;
  const inService = service?.source !== undefined;
  return [
    findingIn(sharing, inService ? service : nearest, "selector-matches-nothing", summary, {
      path: inService ? ["spec", "selector"] : ["spec", "template", "metadata", "labels"],
      severity: likely || workloads.length === 1 ? "error" : "warning",
    }),
  ];
}

function targetPorts(sharing: Sharing, { spec }: Service, selected: Manifest[]): ManifestFinding[] {
  // A patch in an overlay, or a workload from an old snapshot, has no containers to go by.
  if (selected.some(({ pods }) => !pods?.spec.containers.length)) return [];
  const declared = selected.flatMap(({ pods }) => (pods ? portsOfContainers(pods.spec) : []));
  const workloads = listed(selected.map(titleOf));
  return spec.ports.flatMap(({ port, targetPort, protocol }, index) => {
    const details = { path: ["spec", "ports", index, "targetPort"] };
    if (typeof targetPort === "string") {
      if (declared.some((each) => each.name === targetPort && each.protocol === protocol)) return [];
      const names = sortedUnique(declared.flatMap(({ name }) => (name && name !== targetPort ? name : [])));
      const summary = `The ${workloads} has no ${protocol} port named ${targetPort}${names.length > 0 ? `; it has ${listed(names, 10)}` : ""}.`;
      return findingIn(sharing, sharing.service, "target-port-unresolved", summary, details);
    }
    const target = portLabel(targetPort || port, protocol);
    const labels = sortedUnique(declared.map((each) => portLabel(each.containerPort, each.protocol)));
    if (labels.length === 0 || labels.includes(target)) return [];
    const summary = `The Service targets port ${target}, but the ${workloads} declares only ${listed(labels, 10)}.`;
    return findingIn(sharing, sharing.service, "target-port-undeclared", summary, details);
  });
}

function notPlaced(sharing: Sharing, selected: Manifest[]): ManifestFinding[] {
  const { inventory, id } = sharing;
  const [first] = selected;
  // Policies can be matched only against the kinds that Fairlead reads.
  if (!first || sharing.isPlain || selected.some(({ object }) => !object)) return [];
  const placed = selected.filter((each) => policyOf(sharing, each));
  const policy = policyOf(sharing, placed[0]);
  if (!policy)
    return [
      findingIn(sharing, first, "workload-not-placed", noPolicy(sharing, first), {
        // Workloads are often placed by one policy for the whole namespace, which is kept elsewhere.
        severity: inventory.isComplete(POLICY_KINDS, id) ? "error" : "info",
        fix: "Add a PropagationPolicy that places it in the providers.",
      }),
    ];
  const leftOut = providersLeftOut(sharing, placed);
  return leftOut.map((cluster) =>
    findingIn(
      sharing,
      policy,
      "workload-not-placed",
      `${cluster} is a provider, but the ${titleOf(policy)} does not place the workload there.`,
      {
        cluster,
        path: PLACEMENT,
        severity: leftOut.length === providersOf(sharing)?.length ? "error" : "warning",
      },
    ),
  );
}

const backends: SharingRule = (sharing) => {
  const service = sharing.service?.object;
  if (!service || service.spec.type === "ExternalName" || Object.keys(service.spec.selector).length === 0) return [];
  const workloads = sharing.inventory.workloads(sharing.id.namespace);
  const selected = workloads.filter((each) => selectsPods(service, labelsOf(each)));
  if (selected.length === 0) return selectorMatchesNothing(sharing, service, workloads);
  // The Pods of a workload that the files leave alone are there for the preflight to see.
  return selected.some(({ source }) => source)
    ? [...targetPorts(sharing, service, selected), ...notPlaced(sharing, selected)]
    : [];
};

export const WORKLOAD_RULES = [backends];
