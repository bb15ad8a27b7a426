import type { Check } from "../form/proposal";
import { msg } from "../language/text";
import { LABEL } from "../objects/keys";
import type { Metadata } from "../objects/meta";

const MANAGERS: [string, RegExp][] = [
  ["Argo CD", /^argocd\.argoproj\.io\/(instance|tracking-id)$/],
  ["Flux", /^(kustomize|helm)\.toolkit\.fluxcd\.io\/name$/],
  ["Helm", /^meta\.helm\.sh\/release-name$/],
];

export function ownerCheck({
  kind,
  metadata,
}: {
  kind: string;
  metadata: Partial<Metadata> & { name: string };
}): Check[] {
  const keys = Object.keys({ ...metadata.labels, ...metadata.annotations });
  const manager =
    MANAGERS.find(([, pattern]) => keys.some((key) => pattern.test(key)))?.[0] ??
    (metadata.labels?.[LABEL.appManager] === "Helm" ? "Helm" : undefined);
  return manager
    ? [
        {
          key: `owner@${kind}/${metadata.name}`,
          severity: "warning",
          message: msg("{manager} owns the {kind} {name}, and may undo this.", { manager, kind, name: metadata.name }),
          fix: msg("Make the same change in the repository or chart that it is deployed from."),
        },
      ]
    : [];
}
