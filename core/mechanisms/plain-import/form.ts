import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { withWrites, written } from "../../fleet/with-writes";
import type { PlainImport } from "../../flow/declaration";
import { newObject } from "../../form/operations";
import { blocked, NOT_EDITABLE } from "../../form/proposal";
import { namesOf, type ServiceForm } from "../../form/service-form";
import { msg } from "../../language/text";
import { CLUSTERNET } from "../../objects/clusternet";
import type { ServiceImport } from "../../objects/karmada";
import { ANNOTATION } from "../../objects/keys";
import { parseObject } from "../../objects/kinds";
import type { Service } from "../../objects/kubernetes";
import { named, type ServiceName } from "../../objects/meta";
import { canonicalJson } from "../../util/collections";
import { importOf } from "../common/import-declaration";
import { importFields, importSpec } from "../common/import-form";
import { sharedAlready } from "../common/karmada-create";
import type { Authoring, WouldBe } from "../mechanism";
import { consumersNamedBy } from "./consumers";

/** The Service of the first member that exports it. */
export function exportedService(
  facts: Facts,
  name: ServiceName = facts.id,
): { service: Service; clusternet: boolean } | undefined {
  const lookup = facts.ofName(name);
  return facts.fleet.members().flatMap((member) => {
    const [serviceExport] = latest(lookup(member, "ServiceExport")) ?? [];
    const service = serviceExport && named(latest(lookup(member, "Service")), name.name);
    return service ? { service, clusternet: serviceExport.metadata.finalizers.includes(CLUSTERNET.finalizer) } : [];
  })[0];
}

const annotationsOf = ({ consumers, sync }: ServiceForm) => ({
  [ANNOTATION.consumers]: namesOf(consumers)?.join() ?? "*",
  ...(sync && { [ANNOTATION.sync]: "true" }),
});

/** The hub delivers nothing, so all that follows from the import is what our engine writes. */
const foresee = ({ fleet }: Facts, serviceImport: ServiceImport): WouldBe => ({
  fleet: withWrites(fleet, [written(HUB, serviceImport)]),
  leftToEngine: true,
  checks: (_, ofFindings) => ofFindings,
});

/** Without Karmada the form writes the import alone. Its providers are the members that hold the export. */
export const PLAIN_IMPORT_AUTHORING: Authoring<PlainImport> = {
  describe(flow) {
    const { serviceImport } = flow.declaration;
    return serviceImport && { ...importFields(flow), providers: "all", consumers: consumersNamedBy(serviceImport) };
  },

  create(facts, form) {
    const { namespace, name } = form;
    if (form.goal !== "import") return blocked("goal", msg("A hub without Karmada can only import."), "goal");
    if (importOf(facts)) return sharedAlready(facts);
    const exported = exportedService(facts);
    if (!exported)
      return blocked("service", msg("No member exports a Service {namespace}/{name}.", { namespace, name }), "name");
    const labels = exported.clusternet
      ? { [CLUSTERNET.nameLabel]: name, [CLUSTERNET.namespaceLabel]: namespace }
      : undefined;
    const body = newObject(
      "ServiceImport",
      { name, namespace, labels, annotations: annotationsOf(form) },
      importSpec(form, exported.service),
    );
    return {
      wouldBe: foresee(facts, parseObject("ServiceImport", body)),
      checks: [],
      effects: [],
      manifests: [body],
      operations: [{ verb: "create", body }],
    };
  },

  edit({ facts, declaration: { serviceImport: seen } }, _from, to) {
    if (!seen) return NOT_EDITABLE;
    const { [ANNOTATION.sync]: _, ...kept } = seen.metadata.annotations;
    const annotations = { ...kept, ...annotationsOf(to) };
    const body = { metadata: { annotations: { [ANNOTATION.sync]: null, ...annotationsOf(to) } } };
    return {
      operations:
        canonicalJson(annotations) === canonicalJson(seen.metadata.annotations) ? [] : [{ verb: "patch", seen, body }],
      checks: [],
      effects: [],
      wouldBe: foresee(facts, { ...seen, metadata: { ...seen.metadata, annotations } }),
    };
  },
};
