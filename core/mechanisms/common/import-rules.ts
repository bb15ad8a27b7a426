import { inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt, type KarmadaImport, type PlainImport } from "../../flow/declaration";

export const importMissing: Rule<KarmadaImport | PlainImport> = (flow) => {
  const { inEffect, serviceImport } = flow.declaration;
  if (!inEffect || serviceImport || !flow.facts.ofService(HUB, "ServiceImport").items) return [];
  const evidence = inNamesake(flow, HUB, "ServiceImport", "metadata.name");
  return [draft("import-missing", {}, { since: declaredAt(flow), evidence })];
};

export const importIpsIgnored: Rule<KarmadaImport | PlainImport> = ({ declaration: { serviceImport } }) =>
  serviceImport?.spec.ips.length
    ? [
        draft(
          "import-ips-ignored",
          { ips: serviceImport.spec.ips },
          { evidence: inObject(HUB, serviceImport, "spec.ips") },
        ),
      ]
    : [];
