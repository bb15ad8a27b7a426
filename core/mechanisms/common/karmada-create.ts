import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import type { NewObject } from "../../form/operations";
import { blocked, type Proposal } from "../../form/proposal";
import { msg } from "../../language/text";
import { ANNOTATION } from "../../objects/keys";
import { type FleetObject, parseObject } from "../../objects/kinds";
import { named } from "../../objects/meta";
import { canonicalJson } from "../../util/collections";

export const noService = ({ id }: Facts) =>
  blocked(
    "service",
    msg("The control plane has no Service {namespace}/{name}. Karmada looks for a Service of exactly this name.", {
      namespace: id.namespace,
      name: id.name,
    }),
    "name",
  );

/** A service that exists is changed by an edit, which shows the difference and keeps what others changed. */
export const sharedAlready = ({ id: { namespace, name, kind } }: Facts) =>
  blocked("exists", msg("{namespace}/{name} has a {kind} already.", { namespace, name, kind }), "name");

function existing(facts: Facts, { kind, metadata }: NewObject): FleetObject | undefined {
  const lookup = kind === "PropagationPolicy" ? facts.inNamespace : facts.ofService;
  return named<FleetObject>(latest(lookup(HUB, kind)), metadata.name);
}

/** The opt-in counts, since an object that is kept would not get it. */
const essence = (object: FleetObject) =>
  canonicalJson([
    "spec" in object ? object.spec : {},
    "annotations" in object.metadata && object.metadata.annotations[ANNOTATION.sync] === "true",
  ]);

export const keptNote = ({ kind, metadata }: Pick<NewObject, "kind" | "metadata">) =>
  msg("The {kind} {name} is there already, and is kept.", { kind, name: metadata.name });

/** An object that exists already just as it is wanted is passed over, so a second try creates only the rest. */
export function createMissing(facts: Facts, manifests: NewObject[]): Proposal {
  const found = manifests.flatMap((body) => {
    const object = existing(facts, body);
    return object ? { body, same: essence(object) === essence(parseObject(body.kind, body)) } : [];
  });
  return {
    manifests,
    operations: manifests
      .filter((body) => !found.some((each) => each.body === body))
      .map((body) => ({ verb: "create", body })),
    checks: found
      .filter(({ same }) => !same)
      .map(({ body: { kind, metadata } }) => ({
        key: `exists@${kind}`,
        severity: "error",
        field: "name",
        message: msg("{namespace}/{name} has a {kind} already.", {
          namespace: facts.id.namespace,
          name: metadata.name,
          kind,
        }),
        fix: msg("It differs from the one that the form would write. Change or delete it first."),
      })),
    effects: found.filter(({ same }) => same).map(({ body }) => keptNote(body)),
  };
}

export const STAYS_IN_KARMADA = msg(
  "The workload stays. So does the Service, on the control plane and in the members.",
);

export const WOULD_CARRY = { lines: [msg("Would copy the slices")] };
