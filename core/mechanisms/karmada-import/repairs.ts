import { selectedWorkloads } from "../../flow/backends";
import type { KarmadaImport } from "../../flow/declaration";
import { registeredClusters } from "../../flow/members";
import { bindingOf } from "../../flow/works";
import { msg } from "../../language/text";
import { lacksApi } from "../../objects/clusters";
import { targetsOf } from "../../objects/works";
import { importRepairs } from "../common/import-form";
import { policySelecting } from "../common/karmada-policies";
import type { Repairer, Repairs } from "../mechanism";
import { crdOperations } from "./crds";
import { awaitsRescheduling } from "./placement-rules";
import { exportPlacesService, policyOf } from "./policies";

const placeExport: Repairer<KarmadaImport> = (flow) => {
  const { facts, declaration, id } = flow;
  const clusters = [
    ...targetsOf(bindingOf(facts, "Service")),
    ...selectedWorkloads(flow).flatMap(({ binding }) => targetsOf(binding)),
  ];
  if (!declaration.serviceExport || policySelecting(facts, "ServiceExport") || clusters.length === 0) return undefined;
  const body = policyOf(id, exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"], clusters);
  return { label: msg("Add the missing policy"), operations: [{ verb: "create", body }] };
};

const placeImport: Repairer<KarmadaImport> = (flow) => {
  const clusters = registeredClusters(flow)
    .filter((record) => !lacksApi(record, "ServiceImport"))
    .map(({ metadata }) => metadata.name);
  if (policySelecting(flow.facts, "ServiceImport") || clusters.length === 0) return undefined;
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

const reschedule =
  (kind: "ServiceExport" | "ServiceImport", otherwise: Repairer<KarmadaImport>): Repairer<KarmadaImport> =>
  (flow, finding) => {
    const seen = bindingOf(flow.facts, kind);
    if (!seen || !awaitsRescheduling(flow, seen, kind)) return otherwise(flow, finding);
    return {
      label: msg("Schedule it again"),
      operations: [
        { verb: "patch", seen, body: { spec: { rescheduleTriggeredAt: new Date(flow.facts.now).toISOString() } } },
      ],
    };
  };

const placeCrd: Repairer<KarmadaImport> = ({ facts }, { cluster = "", providers }) => ({
  label: msg("Propagate the CRD"),
  operations: crdOperations(facts, providers ? "ServiceExport" : "ServiceImport", [cluster]),
});

export const KARMADA_IMPORT_REPAIRS: Repairs<KarmadaImport> = {
  ...importRepairs(({ declaration }) => declaration.service),
  "export-not-propagated": reschedule("ServiceExport", placeExport),
  "import-not-propagated": reschedule("ServiceImport", placeImport),
  "crd-missing": placeCrd,
};
