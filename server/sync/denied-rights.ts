import { uniqBy } from "es-toolkit";
import { HUB } from "@/core/fleet/reader";
import { msg, type Text } from "@/core/language/text";
import { KINDS } from "@/core/objects/kinds";
import type { Write } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { attributesOf, isAllowed } from "../kube/access-review";
import { ignoreProblem } from "../problem";

const VERBS = { create: "create", replace: "update", patch: "patch", delete: "delete" };

/** The rights that these writes need and we lack. A review stores nothing, unlike a dry run, which the proxy refuses. */
export async function deniedRights(fleet: ConnectedFleet, writes: Write[]): Promise<Text[]> {
  const needs = writes.flatMap(({ cluster, kind, namespace, verb: action }) => {
    const verb = VERBS[action];
    const own = {
      cluster,
      right: msg`${verb} ${KINDS[kind].plural} in ${namespace}`,
      attributes: attributesOf({ verb, kind, namespace }),
    };
    const proxy = {
      cluster: HUB,
      right: `${verb} clusters/proxy`,
      attributes: attributesOf({ verb, kind: "Proxy", name: cluster }),
    };
    return cluster !== HUB && fleet.access(cluster).route === "proxy" ? [proxy, own] : [own];
  });
  const verdicts = await Promise.all(
    uniqBy(needs, ({ right }) => String(right)).map(async ({ cluster, right, attributes }) => {
      // A review that cannot be made denies nothing: the write itself will tell.
      const allowed = await fleet
        .connect(cluster)
        .then((client) => isAllowed(client, attributes, 3000))
        .catch(ignoreProblem);
      return allowed === false ? [right] : [];
    }),
  );
  return verdicts.flat();
}
