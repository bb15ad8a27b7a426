import { inBinding, inObject } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB, latest } from "../../fleet/reader";
import { declaredAt, type KarmadaImport } from "../../flow/declaration";
import { isSyncing, mayBeSynced } from "../../flow/engine-status";
import { gapKeys } from "../../flow/links";
import type { Consumer, Flow } from "../../flow/types";
import { serviceWorkIn } from "../../flow/works";
import { named } from "../../objects/meta";
import { isFairleadWork, isOurService } from "../../objects/ours";
import { namespaceMissing } from "../common/cluster-rules";
import { importIpsIgnored, importMissing } from "../common/import-rules";
import { controllerNotRunning, serviceNotFound } from "../common/karmada-rules";
import { detailsFor, explainOwnService, explainService } from "../common/service-delivery";
import { PLACEMENT_RULES } from "./placement-rules";

/** An export works just as well with a Service that was made in the member. */
const exportedServiceNotFound: Rule<KarmadaImport> = (flow) =>
  flow.declaration.serviceExport && flow.providers.every(({ service }) => service === null)
    ? serviceNotFound(flow)
    : [];

const headlessImportIgnored: Rule<KarmadaImport> = (flow) => {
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

/**
 * Our engine wrote the derived Service because Karmada does not deliver it. That stays the root cause of any gap here.
 */
function bridged(flow: Flow<KarmadaImport>, { cluster, links }: Consumer, name: string): Draft {
  const gaps = links.flatMap(gapKeys);
  const syncing = isSyncing(flow);
  return draft(
    "derived-service-not-delivered",
    { cluster, name, derived: true },
    {
      cluster,
      consumers: [cluster],
      since: declaredAt(flow),
      covered: syncing && gaps.length === 0,
      gaps: syncing ? gaps : undefined,
      evidence: inBinding(flow, "Service", "spec.requiredBy", name),
    },
  );
}

function explainDerivedService(flow: Flow<KarmadaImport>, consumer: Consumer): Draft | undefined {
  const { cluster, service } = consumer;
  const { consumerServiceName: name, headless } = flow.declaration;
  const work = serviceWorkIn(flow, cluster, name);
  if ((work ? isFairleadWork(work) : isOurService(service)) && !headless) return bridged(flow, consumer, name);
  const details = detailsFor(flow, cluster, { cluster, consumers: [cluster] });
  return explainService(flow, consumer, name, details, () => {
    if (!flow.bindings && service !== null) return undefined;
    const hubServices = latest(flow.facts.ofService(HUB, "Service"));
    return draft(
      "derived-service-not-delivered",
      { cluster, name, derived: !hubServices || named(hubServices, name) !== undefined },
      { ...details, evidence: inBinding(flow, "Service", "spec.requiredBy", name) },
    );
  });
}

const serviceDelivery: Rule<KarmadaImport> = (flow) => [
  ...flow.providers.flatMap((provider) => {
    // An exporter that cannot be read may well have a Service of its own.
    const placementRead = flow.bindings !== undefined && provider.service !== undefined;
    return explainOwnService(flow, provider, { placementRead }) ?? [];
  }),
  ...flow.consumers.flatMap((consumer) => explainDerivedService(flow, consumer) ?? []),
];

const whileDeclared =
  (rule: Rule<KarmadaImport>): Rule<KarmadaImport> =>
  (flow) =>
    flow.declaration.inEffect ? rule(flow) : [];

export const KARMADA_IMPORT_RULES = [
  exportedServiceNotFound,
  controllerNotRunning,
  namespaceMissing,
  serviceDelivery,
  importMissing,
  importIpsIgnored,
  headlessImportIgnored,
  ...PLACEMENT_RULES,
].map(whileDeclared);
