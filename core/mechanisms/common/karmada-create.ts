import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import type { NewObject } from "../../form/operations";
import { blocked, type Proposal } from "../../form/proposal";
import { msg } from "../../language/text";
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

function existing(facts: Facts, { kind, metadata }: NewObject): FleetObject | undefined {
  const lookup = kind === "PropagationPolicy" ? facts.inNamespace : facts.ofService;
  return named<FleetObject>(latest(lookup(HUB, kind)), metadata.name);
}

/** Karmada's webhook fills in a selector's namespace, which changes nothing. */
const essence = (object: FleetObject) =>
  canonicalJson(
    "spec" in object
      ? JSON.parse(JSON.stringify(object.spec, (key, value) => (key === "namespace" ? undefined : value)))
      : {},
  );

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
        fix: msg("Open the existing service and edit it, or delete it first."),
      })),
    effects: found
      .filter(({ same }) => same)
      .map(({ body }) =>
        msg("The {kind} {name} is there already, and is kept.", { kind: body.kind, name: body.metadata.name }),
      ),
  };
}

export const STAYS_IN_KARMADA = msg(
  "The workload stays. So does the Service, on the control plane and in the members.",
);

export const WOULD_CARRY = { lines: [msg("Would copy the slices")] };
