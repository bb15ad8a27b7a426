import { uniqBy } from "es-toolkit";
import { HUB } from "@/core/fleet/reader";
import { msg, type Text } from "@/core/language/text";
import { KINDS } from "@/core/objects/kinds";
import type { Write } from "@/core/plan/types";
import { ignoreExpected } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { attributesOf, isAllowed } from "../kube/access-review";

const VERBS = { create: "create", replace: "update", patch: "patch", delete: "delete" };

/**
 * The rights that these writes need and we lack. It uses access reviews, because Karmada's cluster proxy refuses dry
 * runs.
 */
export async function deniedRights(fleet: ConnectedFleet, writes: Write[]): Promise<Text[]> {
  const needs = writes.flatMap(({ cluster, kind, namespace, verb: action }) => {
    const verb = VERBS[action];
    const own = {
      cluster,
      right: msg("{verb} {resource} in {namespace}", { verb, resource: KINDS[kind].plural, namespace }),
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
      // If the review fails, no right is reported as missing. The write itself will show whether it is allowed.
      const allowed = await fleet
        .connect(cluster)
        .then((client) => isAllowed(client, attributes, 3000))
        .catch(ignoreExpected);
      return allowed === false ? [right] : [];
    }),
  );
  return verdicts.flat();
}
