import { CATALOGUE } from "../../findings/catalogue";
import { portTitle } from "../../findings/catalogue/port-title";
import { listed } from "../../language/words";
import { ANNOTATION, DERIVED_PREFIX, MAX_NAME_LENGTH } from "../../objects/keys";
import type { ServicePort } from "../../objects/kubernetes";
import { samePort } from "../../objects/slices";
import { findingIn, type SharingRule } from "../sharing";

const describe = ({ name, protocol }: ServicePort) =>
  `${name ? `the port ${name}` : "an unnamed port"}${protocol === "TCP" ? "" : ` (${protocol})`}`;

const ports: SharingRule = (sharing) => {
  const { serviceImport, service } = sharing;
  if (!serviceImport?.object || !service?.object) return [];
  const [imported, exported] = [serviceImport.object.spec.ports, service.object.spec.ports];
  const offered = exported.length > 0 ? listed(exported.map(describe), 10) : "no port";
  const mismatches = imported.flatMap((port, index) =>
    exported.some((each) => samePort(port, each))
      ? []
      : findingIn(
          sharing,
          serviceImport.source ? serviceImport : service,
          "port-name-mismatch",
          `The import has ${describe(port)}, and the Service has ${offered}. Endpoints would arrive, and calls would be refused.`,
          {
            path: serviceImport.source ? ["spec", "ports", index] : ["spec", "ports"],
            fix: "Give each port of the import the name and the protocol that it has in the Service.",
          },
        ),
  );
  const lacking = exported.filter((port) => !imported.some((each) => samePort(port, each))).map(portTitle);
  // A headless import is used through DNS alone, which leads to every port.
  if (mismatches.length > 0 || lacking.length === 0 || serviceImport.object.spec.type === "Headless") return mismatches;
  const summary = CATALOGUE["import-port-missing"].summary({ ports: lacking });
  return [findingIn(sharing, serviceImport, "import-port-missing", summary, { path: ["spec", "ports"] })];
};

const ignored: SharingRule = (sharing) => {
  const { id, serviceImport, isPlain } = sharing;
  if (!serviceImport?.object) return [];
  const { metadata, spec } = serviceImport.object;
  const name = DERIVED_PREFIX + id.name;
  return [
    spec.ips.length > 0 &&
      findingIn(sharing, serviceImport, "import-ips-ignored", CATALOGUE["import-ips-ignored"].summary(spec), {
        path: ["spec", "ips"],
      }),
    spec.type === "Headless" &&
      !isPlain &&
      metadata.annotations[ANNOTATION.sync] !== "true" &&
      !sharing.inventory.named("Service", { ...id, name }) &&
      findingIn(sharing, serviceImport, "headless-import-ignored", CATALOGUE["headless-import-ignored"].summary({}), {
        path: ["spec", "type"],
      }),
    name.length > MAX_NAME_LENGTH &&
      findingIn(sharing, serviceImport, "derived-name-too-long", CATALOGUE["derived-name-too-long"].summary({ name }), {
        path: ["metadata", "name"],
      }),
  ].filter((finding) => finding !== false);
};

/** Calls arrive whatever number the import gives a port, but only on that number. */
const portNumbers: SharingRule = (sharing) => {
  const { serviceImport, service } = sharing;
  return (serviceImport?.object?.spec.ports ?? []).flatMap((port, index) => {
    const exported = service?.object?.spec.ports.find((each) => samePort(port, each));
    if (!exported || exported.port === port.port) return [];
    const summary = `The Service has ${describe(port)} on ${exported.port}, and other clusters must call it on ${port.port}.`;
    const fix = "Give it the same number in the import, unless that is meant.";
    return findingIn(sharing, serviceImport, "import-port-missing", summary, {
      path: ["spec", "ports", index, "port"],
      fix,
    });
  });
};

export const IMPORT_RULES = [ports, portNumbers, ignored];
