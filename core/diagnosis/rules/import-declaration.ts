import { inBinding, inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { awaitsRescheduling, declaredAt } from "../../flow/declaration";
import { mayBeSynced } from "../../flow/engine-status";
import { bindingOf, serviceWorkIn } from "../../flow/works";
import { scheduleFailure } from "../../objects/works";

export const importNotPlaced: Rule = (flow) => {
  const { facts, declaration, consumers, bindings } = flow;
  if (declaration.mode !== "import") return [];
  const since = declaredAt(flow);
  if (!declaration.serviceImport) {
    return facts.ofService(HUB, "ServiceImport").items
      ? [draft("import-missing", {}, { since, evidence: inNamesake(flow, HUB, "ServiceImport", "metadata.name") })]
      : [];
  }
  if (consumers.length > 0 || !bindings) return [];
  const binding = bindingOf(facts, "ServiceImport");
  return [
    draft(
      "import-not-propagated",
      { state: binding ? "unscheduled" : "unselected", stuck: awaitsRescheduling(flow, binding, "ServiceImport") },
      {
        since,
        quote: scheduleFailure(binding),
        unscheduled: binding && "ServiceImport",
        evidence: binding
          ? inBinding(flow, "ServiceImport", "spec.clusters")
          : inObject(HUB, declaration.serviceImport, "metadata.labels"),
      },
    ),
  ];
};

export const headlessImportIgnored: Rule = (flow) => {
  const {
    declaration: { serviceImport, consumerServiceName },
    consumers,
  } = flow;
  if (serviceImport?.spec.type !== "Headless") return [];
  // A consumer in which someone made the headless Service by hand is served.
  const unserved = consumers
    .filter((consumer) => !mayBeSynced(flow, consumer))
    .filter(
      ({ cluster, service }) =>
        !service && !(service === undefined && serviceWorkIn(flow, cluster, consumerServiceName)),
    )
    .map(({ cluster }) => cluster);
  if (consumers.length > 0 && unserved.length === 0) return [];
  return [
    draft("headless-import-ignored", {}, { consumers: unserved, evidence: inObject(HUB, serviceImport, "spec.type") }),
  ];
};
