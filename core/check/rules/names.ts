import { serviceTopic } from "../../fleet/topics";
import { kinship, likeliestService } from "../../mechanisms/common/likely-service";
import { selectsPods } from "../../objects/selectors";
import { findingIn, type Sharing, type SharingRule } from "../sharing";
import { isServiceInProviders } from "./placement";

// Karmada pairs a service's objects by name. Without a fleet, one that the files lack may still exist elsewhere. So
// that alone is a note, and it is an error where the files hold what was plainly meant.

const NAME = ["metadata", "name"];

/** The Service that the declaration was probably meant for. */
function serviceMeant({ id, inventory, anchor }: Sharing) {
  const services = inventory.all("Service", id.namespace);
  const workloads = inventory.workloads(id.namespace);
  const isShared = (name: string) => inventory.isShared({ namespace: id.namespace, name });
  const kin = likeliestService(
    id.name,
    services.flatMap(({ object }) => object ?? []),
    {
      isShared: ({ metadata }) => isShared(metadata.name),
      workloadNames: (service) =>
        workloads.filter(({ pods }) => pods && selectsPods(service, pods.metadata.labels)).map(({ name }) => name),
    },
  );
  if (kin) return { name: kin.metadata.name, isSure: true };
  // An unlike name counts only for the one Service that stands beside the declaration.
  const unshared = services.filter(({ source, name }) => source && !isShared(name));
  const beside =
    unshared.length === 1 ? unshared : unshared.filter(({ source }) => source?.file === anchor.source.file);
  return beside[0] && beside.length === 1 ? { name: beside[0].name, isSure: false } : undefined;
}

const serviceNotFound: SharingRule = (sharing) => {
  const { id, inventory, mcs, serviceExport, service } = sharing;
  const declaring = mcs ?? serviceExport;
  // An export works just as well with a Service that was made in the member.
  if (service || !declaring || (serviceExport && isServiceInProviders(sharing))) return [];
  const isProven = inventory.isComplete(["Service"], id);
  const lack = isProven
    ? `Neither the files nor the control plane have a Service ${serviceTopic(id)}`
    : `The files have no Service ${serviceTopic(id)}`;
  const report = (summary: string, details: Parameters<typeof findingIn>[4]) => [
    findingIn(sharing, declaring, "service-not-found", summary, { path: NAME, ...details }),
  ];
  const meant = serviceMeant(sharing);
  const elsewhere = inventory.servicesElsewhere(id).find((each) => !inventory.isShared(each));
  if (elsewhere && !meant?.isSure)
    return report(`${lack}, though there is one of that name in the namespace ${elsewhere.namespace}.`, {
      path: ["metadata", "namespace"],
      fix: "Put both in one namespace.",
    });
  if (meant)
    return report(`${lack}, though there is one named ${meant.name}.`, {
      severity: isProven || meant.isSure ? "error" : "warning",
      fix: `Name the ${declaring.kind} ${meant.name}, if that is the Service you meant. Karmada pairs them by name alone.`,
    });
  return isProven
    ? report(`${lack}.`, {})
    : report(`${lack}, so its ports and selector were not checked.`, {
        severity: "info",
        fix: "Check the Service's file along with this one.",
      });
};

/** The export and the import are often in different repositories. */
const counterpartMissing: SharingRule = (sharing) => {
  const { id, inventory, serviceExport, serviceImport } = sharing;
  if (serviceImport && !serviceExport && !sharing.isPlain) {
    const isProven = inventory.isComplete(["ServiceExport"], id);
    const similar = inventory
      .all("ServiceExport", id.namespace)
      .find((each) => kinship(id.name, each.name) > 0 && !inventory.named("ServiceImport", each));
    const lack = isProven
      ? "There is no ServiceExport of the import's name"
      : "The files have no ServiceExport of the import's name";
    return [
      findingIn(
        sharing,
        serviceImport,
        "export-not-propagated",
        similar ? `${lack}, though there is one named ${similar.name}.` : `${lack}.`,
        {
          path: NAME,
          severity: isProven || similar ? "error" : "info",
          fix: similar && "Give the ServiceImport, the ServiceExport and the Service one name.",
        },
      ),
    ];
  }
  if (!serviceExport || serviceImport) return [];
  // An export that serves an ingress or a load balancer needs no import.
  const summary = `${inventory.fleet ? "There is" : "The files have"} no ServiceImport of the export's name.`;
  return [findingIn(sharing, serviceExport, "import-missing", summary, { path: NAME, severity: "info" })];
};

export const NAME_RULES = [serviceNotFound, counterpartMissing];
