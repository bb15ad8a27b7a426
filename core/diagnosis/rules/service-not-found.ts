import { HUB } from "../../fleet/reader";
import { DERIVED_PREFIX } from "../../objects/keys";
import { nearestName } from "../../util/words";
import { inNamesake } from "../evidence";
import { draft, type Rule } from "../finding";
import { declaredAt } from "../scope";

export const serviceNotFound: Rule = (flow) => {
  const { declaration, facts, id, providers } = flow;
  if (declaration.mode === "none" || declaration.service || !facts.ofService(HUB, "Service").items) return [];
  // An export works just as well with a Service that was made in the member.
  if (
    declaration.mode === "import" &&
    (!declaration.serviceExport || providers.some(({ service }) => service !== null))
  )
    return [];
  const names = (facts.inNamespace(HUB, "Service").items ?? [])
    .map(({ metadata }) => metadata.name)
    .filter((name) => !name.startsWith(DERIVED_PREFIX));
  return [
    draft(
      "service-not-found",
      { name: id.name, similar: nearestName(id.name, names) },
      { evidence: inNamesake(flow, HUB, "Service", "metadata.name"), since: declaredAt(flow) },
    ),
  ];
};
