import { useOf } from "../../drain/users";
import { titleOf } from "../../findings/catalogue/placing";
import { inObject, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";

const recordedDrains: Rule = ({ declaration }) => {
  const { all, recordedOn, invalid } = declaration.drains;
  if (!recordedOn) return [];
  const evidence = inObject(HUB, recordedOn, "metadata.annotations");
  if (invalid) return [draft("drain-record-invalid", { object: titleOf(recordedOn) }, { evidence })];
  return all.map(({ cluster, by, at, inForce }) =>
    draft(inForce ? "provider-drained" : "drain-undone", { cluster, by, at }, { cluster, evidence }),
  );
};

const pendingDrains: Rule = (flow) => {
  const { drains, accepted } = flow.declaration;
  const { all, recordedOn } = drains;
  return all.flatMap(({ cluster, at, inForce }) => {
    const users = inForce ? useOf(flow, cluster).flatMap(({ name, count }) => (count ? [name] : [])) : [];
    if (users.length === 0 || !recordedOn) return [];
    const using = flow.consumers.filter((each) => users.includes(each.cluster));
    const mayFail = using.some((each) =>
      each.routes().some(({ origin, liveness }) => origin === cluster && liveness !== "live"),
    );
    return draft(
      "drain-pending",
      { cluster, users },
      {
        cluster,
        providers: [cluster],
        consumers: using.length > 0 ? using.map((each) => each.cluster) : undefined,
        severity: mayFail ? "error" : "warning",
        since: Date.parse(at),
        awaitsController: accepted,
        evidence: using[0]
          ? inSlices(flow, using[0].cluster, "endpoints", flow.declaration.consumerServiceName)
          : inObject(HUB, recordedOn, "metadata.annotations"),
      },
    );
  });
};

export const DRAIN_RULES: Rule[] = [recordedDrains, pendingDrains];
