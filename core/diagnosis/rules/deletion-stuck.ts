import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { timeOf } from "../../objects/meta";

export const deletionStuck: Rule = ({ declaration: { mcs } }) => {
  if (!mcs?.metadata.deletionTimestamp) return [];
  const { finalizers, deletionTimestamp } = mcs.metadata;
  return [
    draft(
      "deletion-stuck",
      { finalizers },
      { evidence: inObject(HUB, mcs, "metadata.finalizers"), since: timeOf(deletionTimestamp) },
    ),
  ];
};
