import type { Facts } from "../fleet/facts";
import { isPlainHub } from "../fleet/hub";
import type { FleetReader } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import type { Declaration } from "../flow/declaration";
import type { Flow } from "../flow/types";
import type { Goal } from "../form/service-form";
import { CROSS_CLUSTER } from "./cross-cluster";
import { KARMADA_IMPORT } from "./karmada-import";
import { LOAD_BALANCER } from "./load-balancer";
import { formLookFor } from "./looks";
import type { Authoring, Mechanism } from "./mechanism";
import { PLAIN_IMPORT } from "./plain-import";
import { SERVING_EXPORT } from "./serving-export";
import { UNTYPED } from "./untyped";

const MECHANISMS: { [D in Declaration as D["mechanism"]]: Mechanism<D> } = {
  "cross-cluster": CROSS_CLUSTER,
  "load-balancer": LOAD_BALANCER,
  untyped: UNTYPED,
  // It comes first, as the import's mechanism takes every export.
  "serving-export": SERVING_EXPORT,
  "karmada-import": KARMADA_IMPORT,
  "plain-import": PLAIN_IMPORT,
};

const ALL = Object.values(MECHANISMS);

/** The compiler cannot see that the mechanism is the one for this very declaration, so pass it no other. */
export const mechanismOf = ({ declaration }: Pick<Flow, "declaration">) =>
  MECHANISMS[declaration.mechanism] as Mechanism;

export const wantedServiceOf = (flow: Flow) => mechanismOf(flow).wantedService(flow.declaration);

export const mechanismsFor = (fleet: FleetReader, id: ServiceId) =>
  ALL.filter(({ discovery }) => discovery.appliesTo(fleet, id));

export function declare(facts: Facts): Declaration {
  for (const mechanism of mechanismsFor(facts.fleet, facts.id)) {
    const declaration = mechanism.declare(facts);
    if (declaration) return declaration;
  }
  throw new Error(`No mechanism declares the ${facts.id.kind} ${serviceTopic(facts.id)}.`);
}

/** The mechanism by which the form creates a service with this goal on this hub. */
export function authoringFor(fleet: FleetReader, goal: Goal): Pick<Authoring, "create"> {
  const look = formLookFor(goal, { plainHub: isPlainHub(fleet) });
  const authoring = ALL.find((mechanism) => mechanism.look === look)?.authoring;
  if (!authoring) throw new Error(`No mechanism creates a service with the goal ${goal}.`);
  return authoring;
}
