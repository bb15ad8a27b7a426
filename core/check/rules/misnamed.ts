import { DECLARING_KINDS } from "../../fleet/service-kinds";
import { kindOf } from "../../manifests/objects";
import { groupOf, isKind, KINDS, type Kind, POLICY_KINDS } from "../../objects/kinds";
import { isMisspelling } from "../../util/misspelling";
import { findingAt, type ManifestFinding } from "../finding";
import type { Source } from "../manifest";

const CHECKED: Kind[] = [...DECLARING_KINDS, ...POLICY_KINDS, "Service"];

/** Other kinds are passed over, so a slip in `kind` or `apiVersion` would otherwise pass the check unseen. */
export function misnamedFindings(source: Source): ManifestFinding[] {
  const { kind, apiVersion, metadata } = source.raw;
  if (kindOf(source) || typeof apiVersion !== "string" || !metadata) return [];
  const report = (field: string, summary: string) => [
    findingAt(source, "manifest-invalid", summary, { path: [field] }),
  ];
  const ofVersion = CHECKED.filter((each) => KINDS[each].apiVersion === apiVersion);
  if (!kind) return ofVersion.length > 0 ? report("kind", "The object has no kind.") : [];
  const meant = ofVersion.find((each) => isMisspelling(String(kind).normalize("NFKC"), each));
  if (meant) return report("kind", `There is no kind ${kind}. Did you mean ${meant}?`);
  if (!isKind(kind) || kind === "Service" || !CHECKED.includes(kind)) return [];
  // Other projects have kinds of the same names, in groups of their own.
  const wanted = KINDS[kind].apiVersion;
  const group = groupOf(apiVersion);
  const isSlip = !group || /karmada|k8s/.test(group) || isMisspelling(group, groupOf(wanted));
  return isSlip ? report("apiVersion", `The apiVersion of a ${kind} is ${wanted}.`) : [];
}
