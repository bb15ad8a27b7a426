import { selectedWorkloads } from "../../flow/backends";
import type { Exporting, KarmadaImport } from "../../flow/declaration";
import { registeredClusters } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf } from "../../flow/works";
import type { Operation } from "../../form/operations";
import { msg } from "../../language/text";
import { lacksApi } from "../../objects/clusters";
import type { ResourceBinding } from "../../objects/karmada";
import { targetsOf } from "../../objects/works";
import { arePoliciesRead, policyOfNamesake } from "../../placement/policies";
import { importRepairs } from "../common/import-form";
import type { Repairer, Repairs } from "../mechanism";
import { crdOperations } from "./crds";
import { awaitsRescheduling, type Placed, takesRescheduleTrigger } from "./placement-rules";
import { exportPlacesService, policyOf } from "./policies";

/** Where the policies were not read, one may exist already. */
const lacksPolicy = ({ facts }: Flow, kind: Placed) =>
  arePoliciesRead(facts) && !policyOfNamesake(facts, kind) && !bindingOf(facts, kind);

const placeExport: Repairer<Exporting> = (flow) => {
  const { facts, declaration, id } = flow;
  const clusters = [
    ...targetsOf(bindingOf(facts, "Service")),
    ...selectedWorkloads(flow).flatMap(({ binding }) => targetsOf(binding)),
  ];
  if (!declaration.serviceExport || !lacksPolicy(flow, "ServiceExport") || clusters.length === 0) return undefined;
  const body = policyOf(id, exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"], clusters);
  return { label: msg("Add the missing policy"), operations: [{ verb: "create", body }] };
};

const placeImport: Repairer<Exporting> = (flow) => {
  const clusters = registeredClusters(flow)
    .filter((record) => !lacksApi(record, "ServiceImport"))
    .map(({ metadata }) => metadata.name);
  if (!lacksPolicy(flow, "ServiceImport") || clusters.length === 0) return undefined;
  return {
    label: msg("Add the missing policy"),
    operations: [{ verb: "create", body: policyOf(flow.id, ["ServiceImport"], clusters) }],
    effects: [
      msg(
        "It is not known which clusters call the service, so every cluster that has the ServiceImport CRD will import it. Narrow the policy afterwards if that is too many.",
      ),
    ],
  };
};

/** Karmada before v1.10 has no field to ask for this with. */
const rescheduling = ({ facts }: Flow, seen: ResourceBinding | undefined): Operation[] =>
  seen && takesRescheduleTrigger(seen)
    ? [{ verb: "patch", seen, body: { spec: { rescheduleTriggeredAt: new Date(facts.now).toISOString() } } }]
    : [];

const reschedule =
  (kind: Placed, otherwise: Repairer<Exporting>): Repairer<Exporting> =>
  (flow, finding) => {
    const binding = bindingOf(flow.facts, kind);
    return binding && awaitsRescheduling(flow, binding, kind)
      ? { label: msg("Schedule it again"), operations: rescheduling(flow, binding) }
      : otherwise(flow, finding);
  };

/** The scheduler does not notice a CRD that comes late, so the binding is scheduled again once it is there. */
const placeCrd: Repairer<Exporting> = (flow, { cluster = "", providers }) => {
  const kind = providers ? "ServiceExport" : "ServiceImport";
  const operations = crdOperations(flow.facts, kind, [cluster]);
  if (operations.length === 0) return undefined;
  return {
    label: msg("Propagate the CRD"),
    operations: [...operations, ...rescheduling(flow, bindingOf(flow.facts, kind))],
    awaitedCrds: [{ kind, cluster }],
  };
};

export const EXPORT_REPAIRS: Repairs<Exporting> = {
  "export-not-propagated": reschedule("ServiceExport", placeExport),
  "crd-missing": placeCrd,
};

export const KARMADA_IMPORT_REPAIRS: Repairs<KarmadaImport> = {
  ...importRepairs(({ declaration }) => declaration.service),
  ...EXPORT_REPAIRS,
  "import-not-propagated": reschedule("ServiceImport", placeImport),
};
