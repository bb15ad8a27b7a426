import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { msg } from "../../language/text";

export const deprecatedFieldsIgnored: Rule = ({ declaration: { mcs, mode, legacy } }) => {
  if (!mcs || mode !== "cross-cluster" || legacy) return [];
  const { serviceProvisionClusters, serviceConsumptionClusters, range } = mcs.spec;
  const fields = Object.entries({ serviceProvisionClusters, serviceConsumptionClusters, range: range.clusterNames })
    .filter(([, names]) => names.length > 0)
    .map(([field]) => `spec.${field}`);
  return fields.length > 0
    ? [draft("deprecated-fields-ignored", { fields }, { evidence: inObject(HUB, mcs, fields.join(", ")) })]
    : [];
};

export const portsNotFiltered: Rule = ({ declaration: { mcs, mode, service } }) => {
  if (!mcs || !service || mode !== "cross-cluster" || mcs.spec.ports.length === 0) return [];
  const ports = service.spec.ports
    .filter(({ port }) => !mcs.spec.ports.some((listed) => listed.port === port))
    .map(({ name, port }) => (name ? `${name} (${port})` : msg`port ${port}`));
  return ports.length > 0
    ? [draft("ports-not-filtered", { ports }, { evidence: inObject(HUB, mcs, "spec.ports") })]
    : [];
};

export const importIpsIgnored: Rule = ({ declaration: { serviceImport } }) =>
  serviceImport?.spec.ips.length
    ? [
        draft(
          "import-ips-ignored",
          { ips: serviceImport.spec.ips },
          { evidence: inObject(HUB, serviceImport, "spec.ips") },
        ),
      ]
    : [];
