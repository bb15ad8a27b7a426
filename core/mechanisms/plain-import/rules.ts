import { atMember, inNamesake } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt, type PlainImport } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { listedClustersNotFound, namespaceFaults } from "../common/cluster-rules";
import { IMPORT_RULES } from "../common/import-rules";
import { CONSUMERS_FIELD } from "./consumers";

function declarationFaults(flow: Flow<PlainImport>): Draft[] {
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
            { name: `${exported.namespace}/${exported.name}` },
            { since, evidence: unexported },
          ),
        ]
      : []),
    ...(consumers.length + unknownClusters.length === 0
      ? [
          draft(
            "import-not-propagated",
            { nowhere: { why: "no-policy" } },
            { since, evidence: inNamesake(flow, HUB, "ServiceImport", CONSUMERS_FIELD) },
          ),
        ]
      : []),
  ];
}

/** The hub delivers nothing, so a missing Service needs no further explanation. */
const missingServices: Rule<PlainImport> = (flow) => {
  const { exported, consumerServiceName: name } = flow.declaration;
  const since = declaredAt(flow);
  return [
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

export const PLAIN_IMPORT_RULES: Rule<PlainImport>[] = [
  (flow) => listedClustersNotFound(flow, flow.facts.fleet.members()),
  // A provider has the export in a namespace that may not be the import's.
  (flow) => namespaceFaults(flow, flow.consumers),
  ...IMPORT_RULES,
  declarationFaults,
  missingServices,
];
