import { uniq } from "es-toolkit";
import type { Alteration } from "../../findings/catalogue/scope";
import { APPLIED, inObject } from "../../findings/evidence";
import { type Details, type Draft, draft } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { alteredFields } from "../../flow/alterations";
import type { Consumer, Flow, Provider } from "../../flow/types";
import { appliedOverrides } from "../../objects/applied-overrides";
import type { Work } from "../../objects/karmada";
import type { Service } from "../../objects/kubernetes";
import { applyFailure } from "../../objects/works";
import { groupBy } from "../../util/collections";

// Why a member has another Service than the control plane's, or has refused it.

/** The Service that Karmada should deliver to a member. */
export interface Delivery {
  name: string;
  /** The control plane's Service of that name, where it was read. */
  template: Service | undefined;
  details: Omit<Details, "evidence">;
}

export function explainRefusal(
  flow: Flow,
  { cluster, service }: Provider | Consumer,
  { name, template, details }: Delivery,
  work: Work,
  quote: string,
): Draft {
  const quota = /exceeded quota: ([\w.-]+)/.exec(quote)?.[1];
  const exists = /already exists?\b/.test(quote);
  const { namespace } = flow.id;
  return draft(
    "service-not-applied",
    { cluster, name, refusal: { quota, exists } },
    {
      ...details,
      quote,
      altered: alteredFields(service, template),
      evidence: inObject(HUB, work, APPLIED),
      culprit: quota
        ? { cluster, namespace, kind: "ResourceQuota", name: quota }
        : exists
          ? { cluster, namespace, kind: "Service", name }
          : undefined,
      severity: service ? "warning" : details.severity,
    },
  );
}

/** An override is often meant, so it is a finding only as the cause of a fault that was seen. */
export function overridesOn(
  flow: Flow,
  { cluster, service }: Provider | Consumer,
  { template, details }: Delivery,
  work: Work,
): Draft[] {
  const applied = appliedOverrides(work.metadata.annotations);
  if (applied.length === 0) return [];
  const [differing, refusal] = [alteredFields(service, template), applyFailure(work)];
  const patches = applied.flatMap((patch) => {
    const [, section, field] = patch.path.split("/");
    if (section !== "spec") return [];
    const altered: Alteration[] = differing.filter((each) => field === undefined || each === field);
    if (field && refusal?.includes(`spec.${field}`)) altered.push("validity");
    return altered.length > 0 ? { ...patch, altered } : [];
  });
  return [...groupBy(patches, ({ kind, name }) => `${kind} ${name}`)].map(([policy, own]) => {
    const [{ kind, name, annotation }] = own;
    return draft(
      "service-overridden",
      { cluster, policy, paths: uniq(own.map(({ path }) => path)) },
      {
        ...details,
        onlyAsCause: true,
        altered: own.flatMap(({ altered }) => altered),
        culprit: { cluster: HUB, kind, name, namespace: kind === "OverridePolicy" ? flow.id.namespace : undefined },
        evidence: inObject(HUB, work, `metadata.annotations[${annotation}]`),
      },
    );
  });
}
