import type { ObjectView } from "@/core/api/types";
import { HUB } from "@/core/fleet/reader";
import { membersOf } from "@/core/flow/members";
import type { Flow } from "@/core/flow/types";
import { msg } from "@/core/language/text";
import { ANNOTATION } from "@/core/objects/keys";
import { isKind, KINDS, type Kind } from "@/core/objects/kinds";
import type { Right } from "../access/rights";
import { type RawObject, toYaml } from "../change/yaml";
import { ExpectedError, errorOf, isExpected, unknownOf } from "../expected-error";
import type { Fleet } from "../fleet/fleet";
import type { LiveFleet } from "../fleet/live-fleet";
import { objectPath } from "../kube/paths";

type Raw = RawObject & { kind?: string; spec?: { workload?: { manifests?: Raw[] } } };

/** Leaves out bookkeeping fields, and a Work's other manifests, which may include a Secret. */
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

/** An object is also missing from the list when its cluster cannot be read. That must not be reported as a deletion. */
function notListed(flow: Flow, cluster: string | undefined): ExpectedError {
  const unread = membersOf(flow).find((member) => member.cluster === cluster)?.unreadable;
  if (unread && unread.why !== "forbidden") return errorOf(unread);
  return new ExpectedError(
    unread?.message ?? msg("This object has been deleted, or is no longer among those of this service."),
    { status: 404 },
  );
}

async function readLive(live: LiveFleet, cluster: string, kind: Kind, { namespace, name }: ObjectView): Promise<Raw> {
  try {
    return await (await live.connect(cluster)).request<Raw>("GET", objectPath(kind, namespace, name));
  } catch (error) {
    if (!isExpected(error)) throw error;
    const { status, body } = error.details;
    if (status === 404 && body?.details?.name === name && body.details.kind === KINDS[kind].plural)
      throw new ExpectedError(msg("This object has been deleted."), { status, cause: error });
    // The apiserver's 401 is about Fairlead's credentials, so passing it on would wrongly send the user to sign in again.
    throw status === 403 ? error : errorOf(unknownOf(error), error);
  }
}

/** These are not the service's own. An override may hold secrets, and a policy tells of other objects. */
const GUARDED: Kind[] = [
  "PropagationPolicy",
  "ClusterPropagationPolicy",
  "OverridePolicy",
  "ClusterOverridePolicy",
  "Cluster",
];

/** What a user needs, beyond the right to see the service, to read one of its objects. */
export const rightsToOpen = (view: ObjectView | undefined): Right[] =>
  GUARDED.filter((kind) => kind === view?.kind).map((kind) => ({
    verb: "get",
    kind,
    namespace: view?.namespace,
    name: view?.name,
  }));

/** The YAML of one of a service's objects. No other object can be read this way. A snapshot has only the fields that it saved. */
export async function objectYaml(
  fleet: Fleet,
  live: LiveFleet | undefined,
  { flow, objects }: { flow: Flow; objects: ObjectView[] },
  key: string,
): Promise<string> {
  const view: ObjectView | undefined = objects.find((each) => each.key === key);
  if (!view || !isKind(view.kind)) {
    const [cluster] = key.split("/");
    const hubProblem = cluster === HUB && live?.hubProblem();
    throw hubProblem ? errorOf(hubProblem) : notListed(flow, cluster);
  }
  const { kind, namespace, name } = view;
  const cluster = key.startsWith(`${HUB}/`) ? HUB : view.cluster;
  const raw = live
    ? await readLive(live, cluster, kind, view)
    : {
        apiVersion: KINDS[kind].apiVersion,
        ...fleet.store
          .all(cluster, kind)
          .find(({ metadata }) => metadata.name === name && metadata.namespace === namespace),
      };
  return toYaml(presentable(raw as Raw));
}
