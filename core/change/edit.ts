import type { Diagnosis } from "../diagnosis/diagnose";
import { consumersNamedBy } from "../flow/plain-declaration";
import type { Flow } from "../flow/types";
import { type Clusters, clustersFrom, type ServiceForm, sameClusters } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { count, listed } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import type { ServiceReport } from "../report/types";
import { sortedUnique } from "../util/collections";
import { hubService, noService, placesService } from "./create";
import { clusterTargets } from "./manifests";
import { proposeImportEdit } from "./plain-hub";
import { awaitedCrds, crdOperations, isDedicated, moveTo, placedIn, policySelecting } from "./policies";
import { ownerCheck, preflight, type Surroundings } from "./preflight";
import { type Operation, type Proposal, refusal, targetOf } from "./types";

export function ownPolicies({ facts, id }: Flow) {
  const [exporting, importing] = [policySelecting(facts, "ServiceExport"), policySelecting(facts, "ServiceImport")];
  return {
    exporting: exporting && isDedicated(exporting, id.name, ["ServiceExport", "Service"]) ? exporting : undefined,
    importing: importing && isDedicated(importing, id.name, ["ServiceImport"]) ? importing : undefined,
  };
}

/** The form that describes a service as it is. Undefined where the form cannot. */
export function formOf(flow: Flow): ServiceForm | undefined {
  const { mode, mcs, optedIn, legacy, deleting, plainHub, serviceImport } = flow.declaration;
  const { namespace, name } = flow.id;
  if (mode === "none" || legacy || deleting) return undefined;
  const names = (targets: { name: string }[]) => clustersFrom(targets.map((target) => target.name));
  if (mcs)
    return {
      goal: mode,
      namespace,
      name,
      providers: names(mcs.spec.providerClusters),
      consumers: names(mcs.spec.consumerClusters),
      sync: optedIn,
    };
  const common = {
    goal: mode,
    namespace,
    name,
    sync: optedIn,
    headless: serviceImport?.spec.type === "Headless" || undefined,
  };
  if (plainHub) return serviceImport && { ...common, providers: "all", consumers: consumersNamedBy(serviceImport) };
  const { exporting, importing } = ownPolicies(flow);
  const [providers, consumers] = [exporting && placedIn(exporting), importing && placedIn(importing)];
  return providers && consumers && { ...common, providers, consumers };
}

function operationsOf(flow: Flow, from: ServiceForm, to: ServiceForm): Operation[] {
  const [providers, consumers] = (["providers", "consumers"] as const).map((field) =>
    sameClusters(from[field], to[field]) ? undefined : to[field],
  );
  const { mcs, serviceImport } = flow.declaration;
  const metadata = from.sync === to.sync ? undefined : { annotations: { [ANNOTATION.sync]: to.sync ? "true" : null } };
  if (mcs) {
    // A merge patch of just these, so that every field which the form does not know is kept.
    const list = (clusters: Clusters | undefined) => clusters && (clusterTargets(clusters) ?? null);
    return providers || consumers || metadata
      ? [
          {
            verb: "patch",
            seen: mcs,
            body: { metadata, spec: { providerClusters: list(providers), consumerClusters: list(consumers) } },
          },
        ]
      : [];
  }
  const { exporting, importing } = ownPolicies(flow);
  return [
    ...(metadata && serviceImport ? [{ verb: "patch", seen: serviceImport, body: { metadata } } as const] : []),
    ...(providers && exporting
      ? [...crdOperations(flow.facts, "ServiceExport", providers), moveTo(exporting, providers)]
      : []),
    ...(consumers && importing
      ? [...crdOperations(flow.facts, "ServiceImport", consumers), moveTo(importing, consumers)]
      : []),
  ];
}

function gainsAndLosses({ consumers }: Flow, outcome: ServiceReport): Text[] {
  return sortedUnique([...consumers, ...outcome.consumers].map(({ cluster }) => cluster)).flatMap((cluster) => {
    const [before, after] = [consumers, outcome.consumers].map((all: { cluster: string; expected: number | null }[]) =>
      all.find((each) => each.cluster === cluster),
    );
    const amount = (expected: number | null) => (expected === null ? msg`the endpoints` : count(expected, "endpoint"));
    if (!before || !after)
      return before
        ? msg`${cluster} stops being a consumer, and loses ${amount(before.expected)}.`
        : msg`${cluster} becomes a consumer, and gains ${amount(after?.expected ?? null)}.`;
    const change = after.expected === null || before.expected === null ? 0 : after.expected - before.expected;
    return change === 0
      ? []
      : change > 0
        ? msg`${cluster} gains ${amount(change)}.`
        : msg`${cluster} loses ${amount(-change)}.`;
  });
}

/** Fields that the user left alone follow what others did meanwhile. One that both changed is a conflict. */
export function proposeEdit(
  { flow, findings }: Diagnosis,
  form: ServiceForm,
  baseline: ServiceForm,
  around: Surroundings,
): Proposal {
  const current = formOf(flow);
  if (current?.goal !== form.goal) return refusal("gone", msg`This service is no longer one that the form can edit.`);

  const merged = { ...current, sync: form.sync === baseline.sync ? current.sync : form.sync };
  for (const field of ["providers", "consumers"] as const) {
    if (sameClusters(form[field], baseline[field])) continue;
    const theirs = current[field];
    if (!sameClusters(theirs, baseline[field]) && !sameClusters(theirs, form[field])) {
      return refusal(
        "conflict",
        msg`Someone changed the ${field === "providers" ? msg`providers` : msg`consumers`} to ${theirs === "all" ? msg`all clusters` : listed(theirs, 10)} while you were editing.`,
        field,
      );
    }
    merged[field] = form[field];
  }
  const standing = findings.map(({ code, cluster }) => `${code}@${cluster}`);
  const { plainHub, serviceImport } = flow.declaration;
  const service = hubService(flow.facts);
  const edit =
    plainHub && serviceImport
      ? proposeImportEdit(flow, serviceImport, merged, around, standing)
      : service && {
          operations: operationsOf(flow, current, merged),
          ...preflight(flow.facts, merged, service, around, placesService(flow.facts, merged), standing),
        };
  if (!edit) return noService(flow.facts);
  const { operations, checks, outcome } = edit;
  return {
    operations,
    outcome,
    awaitedCrds: awaitedCrds(flow.facts, merged),
    checks: [...checks, ...operations.map(targetOf).flatMap(ownerCheck)],
    effects: gainsAndLosses(flow, outcome),
  };
}
