import { HUB } from "../../fleet/reader";
import { bindingOf } from "../../flow/declaration";
import { awaitsRescheduling, serviceWorkIn } from "../../flow/queries";
import { scheduleFailure } from "../../objects/works";
import { inBinding, inNamesake, inObject } from "../evidence";
import { draft, type Rule } from "../finding";
import { declaredAt, mayBeSynced } from "../scope";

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
