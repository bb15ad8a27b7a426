import { diagnose } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import { type Facts, factsOf } from "../fleet/facts";
import { importNamed } from "../fleet/hub";
import { HUB, latest, type Read } from "../fleet/reader";
import { topicsOf } from "../fleet/topics";
import { wrapReader } from "../fleet/wrap-reader";
import { ageing } from "../flow/ages";
import type { Flow } from "../flow/types";
import { namesOf, type ServiceForm } from "../form/service-form";
import { msg } from "../language/text";
import { CLUSTERNET } from "../objects/clusternet";
import type { ServiceImport } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import { type FleetObject, parseObject } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import { named, type ServiceName } from "../objects/meta";
import { hasLabels } from "../objects/selectors";
import { planSync } from "../plan/plan";
import { report } from "../report/report";
import { trace } from "../trace/trace";
import { canonicalJson } from "../util/collections";
import { importSpec, newObject } from "./manifests";
import { fromFindings, type Surroundings } from "./preflight";
import { type Check, type Operation, type Proposal, refusal } from "./types";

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

/** The diagnosis with this import on the hub and, where it asks for sync, with all that the engine would then write. */
function preflightImport(
  facts: Facts,
  form: ServiceForm,
  serviceImport: ServiceImport,
  around: Surroundings,
  standing: string[],
) {
  const { fleet, id, now } = facts;
  const written = new Map<string, FleetObject | undefined>();
  const reader = wrapReader(fleet, {
    holders: () => [],
    read(cluster, kind, topic) {
      const read: Read<FleetObject> = fleet.read(cluster, kind, topic);
      const prefix = `${cluster} ${kind} `;
      const added = [...written].flatMap(([key, object]) =>
        key.startsWith(prefix) && object && topicsOf(object).includes(topic) ? object : [],
      );
      return read.items
        ? { items: [...read.items.filter(({ metadata }) => !written.has(prefix + metadata.name)), ...added] }
        : read;
    },
  });
  written.set(`${HUB} ServiceImport ${id.name}`, serviceImport);
  const plan = planSync(trace(factsOf(reader, id, now)), {
    namespaces: around.syncNamespaces,
    ages: ageing({ now, graceMs: 0, watched: false }),
  });
  for (const { write } of plan.changes)
    written.set(
      `${write.cluster} ${write.kind} ${write.name}`,
      "body" in write ? parseObject(write.kind, write.body) : undefined,
    );
  const whole = diagnose(reader, id, now);
  const diagnosis = {
    ...whole,
    findings: whole.findings.filter(({ code }) => CATALOGUE[code].preflight !== "ignored"),
  };
  const refusals = plan.holds
    .filter(({ code }) => form.sync && code === "not-allowed")
    .map(({ reason }): Check => ({ key: "sync", severity: "error", field: "sync", message: reason }));
  return { checks: [...refusals, ...fromFindings(diagnosis, standing)], outcome: report(diagnosis) };
}

/** Without Karmada the form writes the import alone. Its providers are the members that hold the export. */
export function proposeImport(facts: Facts, form: ServiceForm, around: Surroundings): Proposal {
  const { namespace, name } = form;
  if (form.goal !== "import") return refusal("goal", msg`A hub without Karmada can only import.`, "goal");
  const exported = exportedService(facts);
  if (!exported) return refusal("service", msg`No member exports a Service ${namespace}/${name}.`, "name");
  const labels = exported.clusternet
    ? { [CLUSTERNET.nameLabel]: name, [CLUSTERNET.namespaceLabel]: namespace }
    : undefined;
  const body = newObject(
    "ServiceImport",
    { name, namespace, labels, annotations: annotationsOf(form) },
    importSpec(form, exported.service),
  );
  const wanted = parseObject("ServiceImport", body);
  const existing = importNamed(facts.fleet, facts.id);
  if (existing && !hasLabels(existing.metadata.annotations, wanted.metadata.annotations))
    return refusal("exists@ServiceImport", msg`${namespace}/${name} has a ${"ServiceImport"} already.`, "name");
  return {
    ...preflightImport(facts, form, wanted, around, []),
    effects: [],
    manifests: [body],
    operations: existing ? [] : [{ verb: "create", body }],
  };
}

export function proposeImportEdit(
  flow: Flow,
  seen: ServiceImport,
  form: ServiceForm,
  around: Surroundings,
  standing: string[],
) {
  const { [ANNOTATION.sync]: _, ...kept } = seen.metadata.annotations;
  const annotations = { ...kept, ...annotationsOf(form) };
  const operations: Operation[] =
    canonicalJson(annotations) === canonicalJson(seen.metadata.annotations)
      ? []
      : [
          {
            verb: "patch",
            seen,
            body: { metadata: { annotations: { [ANNOTATION.sync]: null, ...annotationsOf(form) } } },
          },
        ];
  return {
    operations,
    ...preflightImport(flow.facts, form, { ...seen, metadata: { ...seen.metadata, annotations } }, around, standing),
  };
}
