import { z } from "zod";
import { ANNOTATION } from "./keys";
import { overriders } from "./policies";

const applied = z.array(z.object({ policyName: z.string(), overriders }));

const KIND_BY_ANNOTATION = [
  [ANNOTATION.clusterOverrides, "ClusterOverridePolicy"],
  [ANNOTATION.overrides, "OverridePolicy"],
] as const;

function parse(json: string | undefined) {
  try {
    return json ? applied.parse(JSON.parse(json)) : [];
  } catch {
    return [];
  }
}

/** A Work's annotations, without the values that its overrides wrote. */
export function withoutOverrideValues(annotations: Record<string, string>): Record<string, string> {
  const present = KIND_BY_ANNOTATION.filter(([key]) => key in annotations);
  return present.length === 0
    ? annotations
    : { ...annotations, ...Object.fromEntries(present.map(([key]) => [key, JSON.stringify(parse(annotations[key]))])) };
}

/** Each path that an override has patched in a Work's manifest, in the order in which Karmada applied them. */
export const appliedOverrides = (annotations: Record<string, string>) =>
  KIND_BY_ANNOTATION.flatMap(([annotation, kind]) =>
    parse(annotations[annotation]).flatMap(({ policyName: name, overriders: { plaintext } }) =>
      plaintext.map(({ path }) => ({ kind, name, path, annotation })),
    ),
  );
