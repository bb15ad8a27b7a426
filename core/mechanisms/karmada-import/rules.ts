import { inBinding, inObject } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB, latest } from "../../fleet/reader";
import { declaredAt, type Exporting, type KarmadaImport } from "../../flow/declaration";
import { isSyncing, mayBeSynced } from "../../flow/engine-status";
import { gapKeys } from "../../flow/links";
import type { Consumer, Flow } from "../../flow/types";
import { serviceWorkIn } from "../../flow/works";
import { named } from "../../objects/meta";
import { isFairleadWork, isOurService } from "../../objects/ours";
import { namespaceFaults } from "../common/cluster-rules";
import { IMPORT_RULES } from "../common/import-rules";
import { controllerNotRunning, serviceNotFound } from "../common/karmada-rules";
import { detailsFor, explainOwnService, explainService } from "../common/service-delivery";
import { PLACEMENT_RULES } from "./placement-rules";

/** An export works just as well with a Service that was made in the member. */
const exportedServiceNotFound: Rule<Exporting> = (flow) =>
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

function explainDerivedService(flow: Flow<KarmadaImport>, consumer: Consumer): Draft[] {
  const { cluster, service } = consumer;
  const { consumerServiceName: name, headless } = flow.declaration;
  const work = serviceWorkIn(flow, cluster, name);
  if ((work ? isFairleadWork(work) : isOurService(service)) && !headless) return [bridged(flow, consumer, name)];
  const details = detailsFor(flow, cluster, { cluster, consumers: [cluster] });
  const hubServices = latest(flow.facts.ofService(HUB, "Service"));
  const template = named(hubServices, name);
  return explainService(flow, consumer, { name, template, details }, () =>
    flow.bindings || service === null
      ? draft(
          "derived-service-not-delivered",
          { cluster, name, derived: hubServices && template !== undefined },
          { ...details, evidence: inBinding(flow, "Service", "spec.requiredBy", name) },
        )
      : undefined,
  );
}

const exportedServiceDelivery: Rule<Exporting> = (flow) =>
  flow.providers.flatMap((provider) =>
    // An exporter that cannot be read may well have a Service of its own.
    explainOwnService(flow, provider, { placementRead: flow.bindings !== undefined && provider.service !== undefined }),
  );

const derivedServiceDelivery: Rule<KarmadaImport> = (flow) =>
  flow.consumers.flatMap((consumer) => explainDerivedService(flow, consumer));

const whileDeclared =
  (rule: Rule<KarmadaImport>): Rule<KarmadaImport> =>
  (flow) =>
    flow.declaration.inEffect ? rule(flow) : [];

/** The rules for an export that Karmada places, whether or not anything imports it. */
export const EXPORT_RULES: Rule<Exporting>[] = [
  exportedServiceNotFound,
  controllerNotRunning,
  namespaceFaults,
  exportedServiceDelivery,
  ...PLACEMENT_RULES,
];

export const KARMADA_IMPORT_RULES = [
  ...EXPORT_RULES,
  ...IMPORT_RULES,
  derivedServiceDelivery,
  headlessImportIgnored,
].map(whileDeclared);
