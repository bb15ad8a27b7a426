import { formOf } from "../change/edit";
import { preflight, standingErrors } from "../change/preflight";
import { diagnose } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import type { CheckCode } from "../findings/catalogue/manifests";
import { type Facts, factsOf } from "../fleet/facts";
import { type FleetReader, HUB } from "../fleet/reader";
import { withWrites } from "../fleet/with-writes";
import type { Flow } from "../flow/types";
import type { Check, PreflightContext } from "../form/proposal";
import type { ServiceForm } from "../form/service-form";
import { mechanismOf } from "../mechanisms";
import { importFields } from "../mechanisms/common/import-form";
import { clustersWithoutCrd } from "../mechanisms/karmada-import/crds";
import { trace } from "../trace/trace";
import type { ManifestFinding } from "./finding";
import { isLegacyHub } from "./legacy";
import { writesFor } from "./overlay";
import { PLACEMENT } from "./rules/placement";
import { selectedInFiles } from "./rules/workloads";
import { clustersOf, findingIn, policyOf, providersOf, type Sharing } from "./sharing";

export interface Fleets {
  before: FleetReader;
  /** With the objects of the files on its control plane. */
  laidOver: FleetReader;
  context: PreflightContext;
  now: number;
}

/** The preflight goes by the Pods that run now. For a workload in the files, the rules for files know better. */
const OF_RUNNING_PODS: CheckCode[] = [
  "workload-not-placed",
  "workload-not-applied",
  "pods-not-created",
  "provider-without-pods",
  "selector-matches-nothing",
  "no-ready-endpoints",
  "target-port-unresolved",
  "target-port-undeclared",
];

/** The form that would create the same service. Unlike the console's, it can stand for any placement. */
function formFor(sharing: Sharing, flow: Flow): ServiceForm | undefined {
  if (flow.declaration.mechanism !== "karmada-import") return formOf(flow);
  const providers = providersOf(sharing);
  const consumers = clustersOf(sharing, policyOf(sharing, sharing.serviceImport)?.object);
  return providers && consumers && { ...importFields(flow), providers, consumers };
}

/** The form would add the policy for a CRD by itself, so its preflight is silent on this. */
const crdChecks = (facts: Facts, form: ServiceForm): Check[] =>
  (
    [
      ["ServiceExport", "providers"],
      ["ServiceImport", "consumers"],
    ] as const
  ).flatMap(([kind, field]) =>
    clustersWithoutCrd(facts, kind, form[field]).map(({ metadata: { name: cluster } }) => ({
      key: kind,
      code: "crd-missing",
      severity: form[field] === "all" ? "warning" : "error",
      message: CATALOGUE["crd-missing"].summary({ cluster, kind }),
      field,
      cluster,
    })),
  );

/** The object and the field that a check is about. */
function placeOf(sharing: Sharing, { code, field, cluster }: Check) {
  const { mcs, serviceExport, serviceImport, service } = sharing;
  if (service?.source && (code === "node-port-taken" || code?.startsWith("target-port")))
    return { at: service, path: ["spec", "ports"] };
  if (service?.source && code === "selector-matches-nothing") return { at: service, path: ["spec", "selector"] };
  if (mcs?.object && cluster) {
    const lists = ["providerClusters", "consumerClusters"] as const;
    const [path] = (field === "consumers" ? lists.toReversed() : lists).flatMap((list) => {
      const index = mcs.object?.spec[list].findIndex(({ name }) => name === cluster) ?? -1;
      return index === -1 ? [] : [["spec", list, index]];
    });
    return { at: mcs, path };
  }
  const policy =
    field === "providers" || field === "consumers"
      ? policyOf(sharing, field === "providers" ? serviceExport : serviceImport)
      : undefined;
  return policy?.source ? { at: policy, path: PLACEMENT } : { at: mcs ?? serviceImport };
}

function whyNotChecked(sharing: Sharing, facts: Facts): { reason: string; fix?: string } | undefined {
  if (isLegacyHub(sharing) && sharing.mcs)
    return {
      reason: "The preflight does not know Karmada v1.8.",
      fix: "Run `fairlead diagnose` once it is applied, or upgrade Karmada.",
    };
  const kinds = [sharing.id.kind, ...(sharing.isPlain ? [] : (["Service"] as const))];
  const unread = [
    ...kinds.map((kind) => facts.ofService(HUB, kind).unknown),
    sharing.isPlain ? undefined : facts.inCluster(HUB, "Cluster").unknown,
  ].find(Boolean);
  return unread && { reason: String(unread.message) };
}

/** The form's preflight of a service as the files would leave it. `found` is what the rules for files have reported. */
export function preflightFindings(sharing: Sharing, fleets: Fleets, found: ManifestFinding[]): ManifestFinding[] {
  const { id, mcs, serviceImport } = sharing;
  const { before, laidOver, context, now } = fleets;
  const facts = factsOf(withWrites(laidOver, writesFor(sharing, before, now)), id, now);
  const obstacle = whyNotChecked(sharing, facts);
  if (obstacle) {
    const summary = `It was not checked against the fleet. ${obstacle.reason}`;
    return [findingIn(sharing, mcs ?? serviceImport, "not-checked", summary, { fix: obstacle.fix })];
  }

  // Without a form or a Service there is nothing to foresee, and a rule for files has said why.
  const flow = trace(facts);
  const form = formFor(sharing, flow);
  const wouldBe = form && mechanismOf(flow).authoring?.edit(flow, form, form, context).wouldBe;
  if (!form || !wouldBe) return [];
  // A cluster's name that is wrong in the files stays an error, though the fleet has it wrong too.
  const standing = standingErrors(diagnose(before, id, now)).filter((key) => !key.startsWith("cluster-not-found"));
  const { checks } = preflight(facts, form, context, { operations: [], checks: [], effects: [], wouldBe }, standing);

  const silenced = [
    ...found.map(({ code }) => code),
    ...(selectedInFiles(sharing).length > 0 || found.some(({ code }) => code === "selector-matches-nothing")
      ? OF_RUNNING_PODS
      : []),
  ];
  return [...checks, ...(flow.declaration.mechanism === "karmada-import" ? crdChecks(facts, form) : [])].flatMap(
    (check) => {
      const { code, severity, message, fix, cluster } = check;
      if (!code) throw new Error(`The check ${check.key} has no code.`);
      const { at, path } = placeOf(sharing, check);
      return silenced.includes(code) ? [] : findingIn(sharing, at, code, message, { path, severity, fix, cluster });
    },
  );
}
