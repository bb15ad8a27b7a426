import { portTitle } from "../../findings/catalogue/port-title";
import { inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt, type KarmadaImport, type PlainImport } from "../../flow/declaration";
import { MAX_NAME_LENGTH } from "../../objects/keys";
import { samePort } from "../../objects/slices";

const importMissing: Rule<KarmadaImport | PlainImport> = (flow) => {
  const { inEffect, serviceImport } = flow.declaration;
  if (!inEffect || serviceImport || !flow.facts.ofService(HUB, "ServiceImport").items) return [];
  if (flow.declaration.mechanism === "karmada-import" && flow.declaration.usersUnknown) return [];
  const evidence = inNamesake(flow, HUB, "ServiceImport", "metadata.name");
  return [draft("import-missing", {}, { since: declaredAt(flow), evidence })];
};

const importIpsIgnored: Rule<KarmadaImport | PlainImport> = ({ declaration: { serviceImport } }) =>
  serviceImport?.spec.ips.length
    ? [
        draft(
          "import-ips-ignored",
          { ips: serviceImport.spec.ips },
          { evidence: inObject(HUB, serviceImport, "spec.ips") },
        ),
      ]
    : [];

export const derivedNameTooLong: Rule = ({ declaration: { consumerServiceName: name, objects } }) => {
  const declaring = objects.at(-1);
  return declaring && name.length > MAX_NAME_LENGTH
    ? [draft("derived-name-too-long", { name }, { evidence: inObject(HUB, declaring, "metadata.name") })]
    : [];
};

const importPortMissing: Rule<KarmadaImport | PlainImport> = ({
  declaration: { serviceImport, service },
  providers,
}) => {
  const imported = serviceImport?.spec.ports ?? [];
  const exported = (service ?? providers.find((provider) => provider.service)?.service)?.spec.ports ?? [];
  // A port that the import has under another name is a mismatch, which has a rule of its own.
  if (!imported.every((port) => exported.some((each) => samePort(port, each)))) return [];
  const ports = exported.filter((port) => !imported.some((each) => samePort(port, each))).map(portTitle);
  // A headless import is used through DNS alone, which leads to every port.
  return serviceImport && serviceImport.spec.type !== "Headless" && ports.length > 0
    ? [draft("import-port-missing", { ports }, { evidence: inObject(HUB, serviceImport, "spec.ports") })]
    : [];
};

/** The rules for an import on any hub. */
export const IMPORT_RULES = [importMissing, importIpsIgnored, derivedNameTooLong, importPortMissing];
