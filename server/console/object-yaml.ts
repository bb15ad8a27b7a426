import { HUB } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import { ANNOTATION } from "@/core/objects/keys";
import { isKind, KINDS } from "@/core/objects/kinds";
import type { ObjectView } from "@/core/report/types";
import { type RawObject, toYaml } from "../change/yaml";
import type { Fleet } from "../fleet/fleet";
import type { LiveFleet } from "../fleet/live-fleet";
import { objectPath } from "../kube/paths";
import { Problem } from "../problem";

type Raw = RawObject & { kind?: string; spec?: { workload?: { manifests?: Raw[] } } };

/** A Work may carry a Secret beside the service's own object. */
function presentable({ metadata: { managedFields: _fields, annotations, ...metadata }, ...object }: Raw): object {
  const { [ANNOTATION.lastApplied]: _applied, ...kept } = annotations ?? {};
  const manifests = object.spec?.workload?.manifests?.map((manifest) =>
    /^(Service|EndpointSlice|MultiClusterService|ServiceExport|ServiceImport)$/.test(manifest.kind ?? "")
      ? presentable(manifest)
      : { kind: manifest.kind, withheld: true },
  );
  const { apiVersion, kind, ...content } = object as Record<string, unknown>;
  return {
    apiVersion,
    kind,
    metadata: { ...metadata, annotations: Object.keys(kept).length > 0 ? kept : undefined },
    ...content,
    ...(manifests ? { spec: { ...object.spec, workload: { manifests } } } : {}),
  };
}

/** The YAML of an object behind a service, and of no other. A snapshot has only the fields that it saved. */
export async function objectYaml(
  fleet: Fleet,
  live: LiveFleet | undefined,
  objects: ObjectView[],
  key: string,
): Promise<string> {
  const view: ObjectView | undefined = objects.find((each) => each.key === key);
  if (!view || !isKind(view.kind)) throw new Problem(msg`This service has no such object any more.`, { status: 404 });
  const { kind, namespace, name } = view;
  const cluster = key.startsWith(`${HUB}/`) ? HUB : view.cluster;
  const raw = live
    ? await (await live.connect(cluster)).request<Raw>("GET", objectPath(kind, namespace, name))
    : {
        apiVersion: KINDS[kind].apiVersion,
        ...fleet.store
          .all(cluster, kind)
          .find(({ metadata }) => metadata.name === name && metadata.namespace === namespace),
      };
  return toYaml(presentable(raw as Raw));
}
