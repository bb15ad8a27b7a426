import { titleOf } from "../../findings/catalogue/placing";
import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";

const drains: Rule = ({ declaration }) => {
  const { all, recordedOn, invalid } = declaration.drains;
  if (!recordedOn) return [];
  const evidence = inObject(HUB, recordedOn, "metadata.annotations");
  if (invalid) return [draft("drain-record-invalid", { object: titleOf(recordedOn) }, { evidence })];
  return all.map(({ cluster, by, at, inForce }) =>
    draft(inForce ? "provider-drained" : "drain-undone", { cluster, by, at }, { cluster, evidence }),
  );
};

export const DRAIN_RULES: Rule[] = [drains];
