import { MANIFEST_CODES } from "../../findings/catalogue/manifests";
import { DECLARING_KINDS } from "../../fleet/service-kinds";
import { serviceForm } from "../../form/service-form";
import { sentences } from "../../language/words";
import { formatPath, type Path } from "../../manifests/documents";
import { unknownFields } from "../../manifests/fields";
import { kindOf, parseManifest } from "../../manifests/objects";
import { type FleetObject, isPolicy, KINDS } from "../../objects/kinds";
import { findingAt, type ManifestFinding } from "../finding";
import type { ManifestFile, Source } from "../manifest";

// What is wrong with a file, or with one object by itself.

export function textFindings({ file, documents, strayLines: [line, ...more] }: ManifestFile): ManifestFinding[] {
  const joined = documents
    .filter((document) => document.joined)
    .map((document) =>
      findingAt(
        { ...document, file },
        "separator-missing",
        "No line of --- parts this object from the one before it, which would be lost.",
      ),
    );
  if (!line) return joined;
  const { severity, fix } = MANIFEST_CODES["stray-text"];
  const summary = `This line${more.length > 0 ? `, like ${more.length} more,` : ""} is no YAML, and kubectl would refuse the file.`;
  return [...joined, { code: "stray-text", severity, file, line, summary, fix }];
}

/** What the CRDs and Karmada's webhook demand beyond the types of the fields. */
function refusalsOf(object: FleetObject, { raw }: Source): [Path, string][] {
  const { apiVersion } = KINDS[object.kind];
  const refusals: ([Path, string] | false)[] = [
    raw.apiVersion !== apiVersion && [["apiVersion"], `The apiVersion of a ${object.kind} is ${apiVersion}.`],
    DECLARING_KINDS.includes(object.kind) &&
      !serviceForm.shape.name.safeParse(object.metadata.name).success && [
        ["metadata", "name"],
        "The name must be a Service's: at most 63 lower-case letters, digits and hyphens, starting with a letter.",
      ],
  ];
  if (object.kind === "MultiClusterService") {
    const wrong = object.spec.types.find((type) => type !== "CrossCluster" && type !== "LoadBalancer");
    refusals.push(
      wrong !== undefined && [["spec", "types"], `spec.types must be CrossCluster or LoadBalancer, and not ${wrong}.`],
    );
  }
  if (object.kind === "ServiceImport") {
    const { type, ports } = object.spec;
    refusals.push(
      type !== "ClusterSetIP" &&
        type !== "Headless" && [["spec", "type"], "spec.type must be ClusterSetIP or Headless."],
      type === "ClusterSetIP" &&
        ports.length === 0 && [["spec", "ports"], "The import has no ports, so no Service can be derived from it."],
    );
  }
  if (isPolicy(object)) {
    const { clusterAffinity, clusterAffinities } = object.spec.placement;
    refusals.push(
      clusterAffinity !== undefined &&
        clusterAffinities.length > 0 && [
          ["spec", "placement", "clusterAffinities"],
          "A placement cannot have both clusterAffinity and clusterAffinities.",
        ],
    );
  }
  return refusals.filter((refusal) => refusal !== false);
}

export function objectFindings(source: Source): ManifestFinding[] {
  const kind = kindOf(source);
  if (!kind) return [];
  const { object, fault } = parseManifest(kind, source);
  const refusals = object ? refusalsOf(object, source) : [[fault.path, fault.reason] as const];
  return [
    ...unknownFields(kind, source.raw).map(({ path, summary, advice }) =>
      findingAt(source, "unknown-field", sentences(summary, advice), { path }),
    ),
    ...source.repeated.map((path) =>
      findingAt(source, "repeated-field", `${formatPath(path)} is set twice, and the first value would be lost.`, {
        path,
      }),
    ),
    ...refusals.map(([path, summary]) => findingAt(source, "manifest-invalid", summary, { path })),
  ];
}
