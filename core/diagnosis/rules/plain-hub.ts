import { atMember, inNamesake } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt } from "../../flow/declaration";
import { CONSUMERS_FIELD } from "../../flow/plain-declaration";
import type { Flow } from "../../flow/types";

function declarationFaults(flow: Flow): Draft[] {
  const { serviceImport, providers, consumers, unknownClusters, exported } = flow.declaration;
  const since = declaredAt(flow);
  if (!serviceImport) return [];
  const unexported = {
    cluster: flow.facts.fleet.members()[0] ?? HUB,
    kind: "ServiceExport",
    ...exported,
    field: "metadata.name",
  } as const;
  return [
    ...(providers.length === 0
      ? [
          draft(
            "export-not-propagated",
            { state: "absent", name: `${exported.namespace}/${exported.name}` },
            { since, evidence: unexported },
          ),
        ]
      : []),
    ...(consumers.length + unknownClusters.length === 0
      ? [
          draft(
            "import-not-propagated",
            { state: "unselected", stuck: false },
            { since, evidence: inNamesake(flow, HUB, "ServiceImport", CONSUMERS_FIELD) },
          ),
        ]
      : []),
  ];
}

/** What stands in for Karmada's placement and delivery where the hub has neither. */
export const plainHub: Rule = (flow) => {
  const { plainHub, exported, consumerServiceName: name } = flow.declaration;
  if (!plainHub) return [];
  const since = declaredAt(flow);
  return [
    ...declarationFaults(flow),
    ...flow.providers
      .filter(({ service }) => service === null)
      .map(({ cluster }) =>
        draft(
          "service-not-found",
          { name: exported.name, cluster },
          {
            ...atMember(flow, cluster),
            since,
            evidence: { cluster, kind: "Service", ...exported, field: "metadata.name" },
          },
        ),
      ),
    ...flow.consumers
      .filter(({ service }) => service === null)
      .map(({ cluster }) =>
        draft(
          "derived-service-not-delivered",
          { cluster, name, derived: true },
          {
            cluster,
            consumers: [cluster],
            since,
            evidence: inNamesake(flow, cluster, "Service", "metadata.name", name),
          },
        ),
      ),
  ];
};
