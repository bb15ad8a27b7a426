import { titleOf } from "../../findings/catalogue/placing";
import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import type { KarmadaImport } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { newObject, syncAnnotations, syncPatch } from "../../form/operations";
import { blocked, type Check, type Proposal } from "../../form/proposal";
import {
  type ClusterField,
  type Clusters,
  changedClusters,
  hasCluster,
  type ServiceForm,
  sameClusters,
} from "../../form/service-form";
import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { DERIVED_PREFIX, MAX_NAME_LENGTH } from "../../objects/keys";
import type { Kind } from "../../objects/kinds";
import type { Service } from "../../objects/kubernetes";
import type { Policy } from "../../objects/policies";
import { hubService } from "../common/declared";
import { importOf } from "../common/import-declaration";
import { derivedServiceGoes, importFields, importSpec } from "../common/import-form";
import { createMissing, keptNote, noService, STAYS_IN_KARMADA, sharedAlready } from "../common/karmada-create";
import { registeredAmong } from "../common/karmada-would-be";
import type { Authoring, Removal } from "../mechanism";
import { crdDelivery } from "./crds";
import { exportPlacesService, moveTo, ownPolicies, placedIn, policyOf } from "./policies";
import { foreseeImport } from "./preflight";

/**
 * The policy of the export or the import. One that serves this service alone may be there already, as a deletion
 * keeps the one that also places the Service. It is then used again, and moved if it has other clusters.
 */
function placing(facts: Facts, kinds: [Kind, ...Kind[]], clusters: Clusters, kept: Policy | undefined): Proposal {
  const body = policyOf(facts.id, kinds, clusters);
  const before = kept && (placesService(kept) || !kinds.includes("Service")) ? placedIn(kept) : undefined;
  if (!kept || !before) return createMissing(facts, [body]);
  const manifests = [{ ...body, metadata: { ...body.metadata, name: kept.metadata.name } }];
  if (sameClusters(before, clusters)) return { manifests, operations: [], checks: [], effects: [keptNote(kept)] };
  const left = registeredAmong(facts, before).filter((cluster) => !hasCluster(clusters, cluster));
  const serviceLeaves: Check = {
    key: `policy-loses@${left}`,
    severity: "warning",
    field: "providers",
    message: msg("{policy} also places the Service, which would be removed from {clusters}.", {
      policy: titleOf(kept),
      clusters: listed(left),
    }),
  };
  const checks = placesService(kept) && left.length > 0 ? [serviceLeaves] : [];
  return { manifests, operations: [moveTo(kept, clusters)], checks, effects: [] };
}

const placesService = (policy: Policy | undefined) =>
  policy?.spec.resourceSelectors.some(({ kind }) => kind === "Service");

function importParts(facts: Facts, form: ServiceForm, service: Service): Proposal[] {
  const metadata = { name: form.name, namespace: form.namespace };
  const { exporting, importing } = ownPolicies(facts);
  // Policies go first, so that no object is claimed by a broader one in between.
  return [
    placing(
      facts,
      exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"],
      form.providers,
      exporting,
    ),
    placing(facts, ["ServiceImport"], form.consumers, importing),
    createMissing(facts, [
      newObject("ServiceExport", metadata),
      newObject("ServiceImport", { ...metadata, annotations: syncAnnotations(form.sync) }, importSpec(form, service)),
    ]),
  ];
}

/** The CRDs for the clusters that join either list. */
function crdsFor(facts: Facts, from: Pick<ServiceForm, ClusterField>, to: ServiceForm) {
  const both = [
    crdDelivery(facts, "ServiceExport", from.providers, to.providers),
    crdDelivery(facts, "ServiceImport", from.consumers, to.consumers),
  ];
  return {
    operations: both.flatMap(({ operations }) => operations),
    checks: both.flatMap(({ checks }) => checks),
    awaitedCrds: both.flatMap(({ awaitedCrds }) => awaitedCrds),
  };
}

export const KARMADA_IMPORT_AUTHORING: Authoring<KarmadaImport> = {
  describe(flow) {
    const { exporting, importing } = ownPolicies(flow.facts);
    const [providers, consumers] = [exporting && placedIn(exporting), importing && placedIn(importing)];
    return providers && consumers && { ...importFields(flow), providers, consumers };
  },

  create(facts, form, context) {
    const service = hubService(facts);
    if (!service) return noService(facts);
    if ((DERIVED_PREFIX + form.name).length > MAX_NAME_LENGTH)
      return blocked(
        "name",
        msg("{name} would be longer than {limit} characters.", {
          name: DERIVED_PREFIX + form.name,
          limit: MAX_NAME_LENGTH,
        }),
        "name",
      );
    if (service.spec.ports.length === 0)
      return blocked("ports", msg("An import needs ports, and this Service has none."), "name");
    if (importOf(facts) && latest(facts.ofService(HUB, "ServiceExport"))?.length) return sharedAlready(facts);
    const crds = crdsFor(facts, { providers: [], consumers: [] }, form);
    const parts = importParts(facts, form, service);
    const inTwoSteps = msg(
      "The CRDs are propagated first, and the other objects wait some seconds for them to reach the members. If you apply this YAML yourself, use the same two steps.",
    );
    return {
      checks: [crds, ...parts].flatMap(({ checks }) => checks),
      operations: [crds, ...parts].flatMap(({ operations }) => operations),
      manifests: [
        ...crds.operations.flatMap((each) => (each.verb === "create" ? each.body : [])),
        ...parts.flatMap(({ manifests = [] }) => manifests),
      ],
      effects: [...parts.flatMap(({ effects }) => effects), ...(crds.operations.length > 0 ? [inTwoSteps] : [])],
      awaitedCrds: crds.awaitedCrds,
      wouldBe: foreseeImport(facts, form, context, service),
    };
  },

  edit(flow, from, to, context) {
    const { facts, declaration } = flow;
    const { service, serviceImport } = declaration;
    if (!service) return noService(facts);
    const { providers, consumers } = changedClusters(from, to);
    const metadata = syncPatch(from, to);
    const { exporting, importing } = ownPolicies(flow.facts);
    const crds = crdsFor(facts, from, to);
    return {
      ...crds,
      operations: [
        ...crds.operations,
        ...(metadata && serviceImport ? [{ verb: "patch", seen: serviceImport, body: { metadata } } as const] : []),
        ...(providers && exporting ? [moveTo(exporting, providers)] : []),
        ...(consumers && importing ? [moveTo(importing, consumers)] : []),
      ],
      effects: [],
      wouldBe: foreseeImport(facts, to, context, service),
    };
  },
};

export function karmadaImportRemoval(flow: Flow<KarmadaImport>): Removal {
  const { serviceExport, serviceImport } = flow.declaration;
  const { exporting, importing } = ownPolicies(flow.facts);
  // A policy that also places the Service is still needed for that.
  const stays = placesService(exporting);
  return {
    objects: [serviceImport, serviceExport, importing, stays ? undefined : exporting].filter(
      (object) => object !== undefined,
    ),
    effects: [
      ...derivedServiceGoes(flow.declaration),
      STAYS_IN_KARMADA,
      ...(stays
        ? [
            msg("The PropagationPolicy {name} stays, because it also propagates the Service.", {
              name: exporting?.metadata.name,
            }),
          ]
        : []),
    ],
  };
}
