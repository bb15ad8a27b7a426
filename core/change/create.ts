import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import type { ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { DERIVED_PREFIX } from "../objects/keys";
import { type FleetObject, parseObject } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { canonicalJson } from "../util/collections";
import { importSpec, multiClusterServiceOf, newObject, policyOf, syncAnnotations } from "./manifests";
import { awaitedCrds, crdOperations, policySelecting } from "./policies";
import { preflight, type Surroundings } from "./preflight";
import { type Check, type NewObject, type Operation, type Proposal, refusal } from "./types";

const MAX_NAME_LENGTH = 63;

export const hubService = (facts: Facts) => named(latest(facts.ofService(HUB, "Service")), facts.id.name);

export const noService = ({ id }: Facts) =>
  refusal(
    "service",
    msg`The control plane has no Service ${id.namespace}/${id.name}. Karmada finds it by this very name.`,
    "name",
  );

function existing(facts: Facts, { kind, metadata }: NewObject): FleetObject | undefined {
  const lookup = kind === "PropagationPolicy" ? facts.inNamespace : facts.ofService;
  return named<FleetObject>(latest(lookup(HUB, kind)), metadata.name);
}

/** Karmada's webhook fills in a selector's namespace, which changes nothing. */
const essence = (object: FleetObject) =>
  canonicalJson(
    "spec" in object
      ? JSON.parse(JSON.stringify(object.spec, (key, value) => (key === "namespace" ? undefined : value)))
      : {},
  );

/** Whether the export's policy is the one to place the Service too. */
export function exportPlacesService(facts: Facts): boolean {
  const policy = policySelecting(facts, "Service");
  if (policy) return policy === policySelecting(facts, "ServiceExport");
  return !latest(facts.ofService(HUB, "MultiClusterService"))?.some(({ spec }) => spec.types.includes("CrossCluster"));
}

/** Whether the service itself brings its Service to the members, by Karmada or by our engine. */
export const placesService = (facts: Facts, { goal, sync }: ServiceForm) =>
  goal === "import" ? exportPlacesService(facts) : goal === "cross-cluster" || sync;

function importSet(facts: Facts, form: ServiceForm, service: Service): NewObject[] {
  const metadata = { name: form.name, namespace: form.namespace };
  // Policies go first, so that no object is claimed by a broader one in between.
  return [
    policyOf(form, exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"], form.providers),
    policyOf(form, ["ServiceImport"], form.consumers),
    newObject("ServiceExport", metadata),
    newObject("ServiceImport", { ...metadata, annotations: syncAnnotations(form.sync) }, importSpec(form, service)),
  ];
}

/** What exists already just as it is wanted is passed over, so a second click or a second try makes only the rest. */
export function proposeCreate(facts: Facts, form: ServiceForm, around: Surroundings): Proposal {
  const service = hubService(facts);
  if (!service) return noService(facts);
  const imports = form.goal === "import";
  if (imports && (DERIVED_PREFIX + form.name).length > MAX_NAME_LENGTH)
    return refusal(
      "name",
      msg`${DERIVED_PREFIX}${form.name} would be longer than ${MAX_NAME_LENGTH} characters.`,
      "name",
    );
  if (imports && service.spec.ports.length === 0)
    return refusal("ports", msg`An import needs ports, and this Service has none.`, "name");

  const manifests = imports ? importSet(facts, form, service) : [multiClusterServiceOf(form, service)];
  const crds = imports
    ? [
        ...crdOperations(facts, "ServiceExport", form.providers),
        ...crdOperations(facts, "ServiceImport", form.consumers),
      ]
    : [];
  const found = manifests.flatMap((body) => {
    const object = existing(facts, body);
    return object ? { body, same: essence(object) === essence(parseObject(body.kind, body)) } : [];
  });
  const clashes = found
    .filter(({ same }) => !same)
    .map(
      ({ body: { kind, metadata } }): Check => ({
        key: `exists@${kind}`,
        severity: "error",
        field: "name",
        message: msg`${form.namespace}/${metadata.name} has a ${kind} already.`,
        fix: msg`Open the service and edit it, or delete that first.`,
      }),
    );
  const { checks, outcome } = preflight(facts, form, service, around, placesService(facts, form));
  return {
    outcome,
    awaitedCrds: awaitedCrds(facts, form),
    checks: [...clashes, ...checks],
    manifests: [...crds.flatMap((each) => (each.verb === "create" ? each.body : [])), ...manifests],
    operations: [
      ...crds,
      ...manifests
        .filter((body) => !found.some((each) => each.body === body))
        .map((body): Operation => ({ verb: "create", body })),
    ],
    effects: [
      ...found
        .filter(({ same }) => same)
        .map(({ body }) => msg`The ${body.kind} ${body.metadata.name} is there already, and is kept.`),
      ...(crds.length > 0
        ? [
            msg`The CRDs go first, and the rest waits some seconds for them to arrive. Apply this YAML in the same two steps.`,
          ]
        : []),
    ],
  };
}
