import { HUB } from "../../fleet/reader";
import { timeOf } from "../../objects/meta";
import { inObject } from "../evidence";
import { draft, type Rule } from "../finding";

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
