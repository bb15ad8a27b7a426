import type { Facts } from "../../fleet/facts";
import type { KarmadaImport } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { type NewObject, newObject, syncAnnotations, syncPatch } from "../../form/operations";
import { blocked } from "../../form/proposal";
import { changedClusters, type ServiceForm } from "../../form/service-form";
import { msg } from "../../language/text";
import { DERIVED_PREFIX, MAX_NAME_LENGTH } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { hubService } from "../common/declared";
import { derivedServiceGoes, importFields, importSpec } from "../common/import-form";
import { createMissing, noService, STAYS_IN_KARMADA } from "../common/karmada-create";
import type { Authoring, Removal } from "../mechanism";
import { awaitedCrds, crdOperations } from "./crds";
import { exportPlacesService, moveTo, ownPolicies, placedIn, policyOf } from "./policies";
import { foreseeImport } from "./preflight";

function importManifests(facts: Facts, form: ServiceForm, service: Service): NewObject[] {
  const metadata = { name: form.name, namespace: form.namespace };
  // Policies go first, so that no object is claimed by a broader one in between.
  return [
    policyOf(form, exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"], form.providers),
    policyOf(form, ["ServiceImport"], form.consumers),
    newObject("ServiceExport", metadata),
    newObject("ServiceImport", { ...metadata, annotations: syncAnnotations(form.sync) }, importSpec(form, service)),
  ];
}

export const KARMADA_IMPORT_AUTHORING: Authoring<KarmadaImport> = {
  describe(flow) {
    const { exporting, importing } = ownPolicies(flow);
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
    const manifests = importManifests(facts, form, service);
    const { checks, operations, effects } = createMissing(facts, manifests);
    const crds = [
      ...crdOperations(facts, "ServiceExport", form.providers),
      ...crdOperations(facts, "ServiceImport", form.consumers),
    ];
    const inTwoSteps = msg(
      "The CRDs are propagated first, and the other objects wait some seconds for them to reach the members. If you apply this YAML yourself, use the same two steps.",
    );
    return {
      checks,
      operations: [...crds, ...operations],
      manifests: [...crds.flatMap((each) => (each.verb === "create" ? each.body : [])), ...manifests],
      effects: crds.length > 0 ? [...effects, inTwoSteps] : effects,
      awaitedCrds: awaitedCrds(facts, form),
      wouldBe: foreseeImport(facts, form, context, service),
    };
  },

  edit(flow, from, to, context) {
    const { facts, declaration } = flow;
    const { service, serviceImport } = declaration;
    if (!service) return noService(facts);
    const { providers, consumers } = changedClusters(from, to);
    const metadata = syncPatch(from, to);
    const { exporting, importing } = ownPolicies(flow);
    return {
      operations: [
        ...(metadata && serviceImport ? [{ verb: "patch", seen: serviceImport, body: { metadata } } as const] : []),
        ...(providers && exporting
          ? [...crdOperations(facts, "ServiceExport", providers), moveTo(exporting, providers)]
          : []),
        ...(consumers && importing
          ? [...crdOperations(facts, "ServiceImport", consumers), moveTo(importing, consumers)]
          : []),
      ],
      checks: [],
      effects: [],
      awaitedCrds: awaitedCrds(facts, to),
      wouldBe: foreseeImport(facts, to, context, service),
    };
  },
};

export function karmadaImportRemoval(flow: Flow<KarmadaImport>): Removal {
  const { serviceExport, serviceImport } = flow.declaration;
  const { exporting, importing } = ownPolicies(flow);
  // A policy that also places the Service is still needed for that.
  const placesService = exporting?.spec.resourceSelectors.some(({ kind }) => kind === "Service");
  return {
    objects: [serviceImport, serviceExport, importing, placesService ? undefined : exporting].filter(
      (object) => object !== undefined,
    ),
    effects: [
      ...derivedServiceGoes(flow.declaration),
      STAYS_IN_KARMADA,
      ...(placesService
        ? [
            msg("The PropagationPolicy {name} stays, because it also propagates the Service.", {
              name: exporting?.metadata.name,
            }),
          ]
        : []),
    ],
  };
}
