import { HUB } from "@/core/fleet/reader";
import { msg, type Text } from "@/core/language/text";
import { groupOf, KINDS } from "@/core/objects/kinds";
import type { Write } from "@/core/plan/types";
import { uniqueBy } from "@/core/util/collections";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { resourcePath } from "../kube/paths";

const REVIEWS = resourcePath("authorization.k8s.io/v1", "selfsubjectaccessreviews");
const VERBS = { create: "create", replace: "update", patch: "patch", delete: "delete" };

interface Attributes {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

/** A review that cannot be made denies nothing: the write itself will tell. */
async function isDenied(fleet: ConnectedFleet, cluster: string, resourceAttributes: Attributes): Promise<boolean> {
  const body = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview", spec: { resourceAttributes } };
  const review = await fleet
    .connect(cluster)
    .then((client) => client.request<{ status?: { allowed?: boolean } }>("POST", REVIEWS, { body, timeoutMs: 3000 }))
    .catch(() => undefined);
  return review?.status?.allowed === false;
}

/** The rights that these writes need and we lack. A review stores nothing, unlike a dry run, which the proxy refuses. */
export async function deniedRights(fleet: ConnectedFleet, writes: Write[]): Promise<Text[]> {
  const needs = writes.flatMap(({ cluster, kind, namespace, verb: action }) => {
    const verb = VERBS[action];
    const { apiVersion, plural } = KINDS[kind];
    const own = {
      cluster,
      right: msg`${verb} ${plural} in ${namespace}`,
      attributes: { verb, group: groupOf(apiVersion), resource: plural, namespace },
    };
    const proxy = {
      cluster: HUB,
      right: `${verb} clusters/proxy`,
      attributes: {
        verb,
        group: groupOf(KINDS.Cluster.apiVersion),
        resource: "clusters",
        subresource: "proxy",
        name: cluster,
      },
    };
    return cluster !== HUB && fleet.access(cluster).route === "proxy" ? [proxy, own] : [own];
  });
  const verdicts = await Promise.all(
    uniqueBy(needs, ({ right }) => String(right)).map(async ({ cluster, right, attributes }) =>
      (await isDenied(fleet, cluster, attributes)) ? [right] : [],
    ),
  );
  return verdicts.flat();
}
