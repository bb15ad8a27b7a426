import { inNamesake } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt, similarService } from "../../flow/declaration";

export const serviceNotFound: Rule = (flow) => {
  const { declaration, facts, id, providers } = flow;
  if (declaration.mode === "none" || declaration.service || !facts.ofService(HUB, "Service").items) return [];
  // An export works just as well with a Service that was made in the member.
  if (
    declaration.mode === "import" &&
    (!declaration.serviceExport || providers.some(({ service }) => service !== null))
  )
    return [];
  return [
    draft(
      "service-not-found",
      { name: id.name, similar: similarService(flow) },
      { evidence: inNamesake(flow, HUB, "Service", "metadata.name"), since: declaredAt(flow) },
    ),
  ];
};
