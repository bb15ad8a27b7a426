import { sortBy, takeWhile, uniqBy } from "es-toolkit";
import { type FleetReader, HUB, itemsIfServed } from "../fleet/reader";
import { DECLARING_KINDS } from "../fleet/service-kinds";
import { CLUSTER_TOPIC, namespaceTopic, serviceTopic } from "../fleet/topics";
import { type FleetObject, KINDS, type Kind, type ObjectOf, POLICY_KINDS, WORKLOAD_KINDS } from "../objects/kinds";
import type { ServiceName } from "../objects/meta";
import type { Policy } from "../objects/policies";
import { choosePolicy, type Subject } from "../placement/policies";
import { groupBy } from "../util/collections";
import type { Located, Manifest } from "./manifest";

function ofFleet<T extends FleetObject>(object: T): Manifest<T> {
  const { namespace = "", name } = object.metadata;
  const pods = object.kind === "Deployment" || object.kind === "StatefulSet" ? object.spec.template : undefined;
  return { kind: object.kind, namespace, name, object, pods };
}

const sharedSteps = (one: string, other: string) => {
  const steps = other.split("/");
  return takeWhile(one.split("/"), (step, index) => step === steps[index]).length;
};

/** The objects that the control plane would have: those of the files, over those of the fleet if there is one. */
export class Inventory {
  private constructor(
    private readonly byNamespace: Map<string, Located[]>,
    readonly fleet: FleetReader | undefined,
    private readonly file: string,
  ) {}

  static of = (manifests: Located[], fleet: FleetReader | undefined) =>
    new Inventory(
      groupBy(manifests, ({ namespace }) => namespace),
      fleet,
      "",
    );

  /** A folder may hold one object several times, as for each environment. The copy nearest to this file then counts. */
  near = (file: string) => new Inventory(this.byNamespace, this.fleet, file);

  withoutFiles = () => new Inventory(new Map(), this.fleet, "");

  all = <K extends Kind>(kind: K, namespace: string) =>
    this.laidOver(
      this.inFiles(KINDS[kind].namespaced ? namespace : "", (each) => each.kind === kind),
      this.read(kind, { namespace, name: "" }),
    ) as Manifest<ObjectOf<K>>[];

  named<K extends Kind>(kind: K, { namespace, name }: ServiceName) {
    const inFiles = this.inFiles(namespace, (each) => each.kind === kind && each.name === name);
    const onHub = this.read(kind, { namespace, name })?.filter(({ metadata }) => metadata.name === name);
    return this.laidOver(inFiles, onHub)[0] as Manifest<ObjectOf<K>> | undefined;
  }

  workloads = (namespace: string) =>
    this.laidOver(
      this.inFiles(namespace, ({ pods }) => pods !== undefined),
      WORKLOAD_KINDS.flatMap((kind) => this.read(kind, { namespace, name: "" }) ?? []),
    );

  /** The policy that would place an object. */
  policyFor(subject: Subject): Manifest<Policy> | undefined {
    const policies = POLICY_KINDS.flatMap((kind): Manifest<Policy>[] =>
      this.all(kind, subject.metadata.namespace ?? ""),
    );
    const chosen = choosePolicy(
      policies.flatMap(({ object }) => object ?? []),
      subject,
    );
    return chosen && policies.find(({ object }) => object === chosen);
  }

  /** Whether the fleet's objects of these kinds were read, so that one which is not found does not exist. */
  isComplete = (kinds: readonly Kind[], id: ServiceName) => kinds.every((kind) => this.read(kind, id) !== undefined);

  /** The copies of a Service's name in other namespaces of the files. */
  servicesElsewhere = ({ namespace, name }: ServiceName) =>
    [...this.byNamespace.values()]
      .flat()
      .filter((each) => each.kind === "Service" && each.name === name && each.namespace !== namespace);

  isShared = (id: ServiceName) => DECLARING_KINDS.some((kind) => this.named(kind, id));

  inFiles(namespace: string, isWanted: (manifest: Located) => boolean): Located[] {
    // Among equally near copies the last is applied last.
    const found = (this.byNamespace.get(namespace) ?? []).filter(isWanted).reverse();
    return sortBy(found, [({ source }) => -sharedSteps(source.file, this.file)]);
  }

  private laidOver = (inFiles: Located[], onHub: readonly FleetObject[] = []): Manifest[] =>
    uniqBy([...inFiles, ...onHub.map(ofFleet)], ({ kind, name }) => `${kind} ${name}`);

  private read(kind: Kind, id: ServiceName): readonly FleetObject[] | undefined {
    const topic = !KINDS[kind].namespaced
      ? CLUSTER_TOPIC
      : DECLARING_KINDS.includes(kind) || (kind === "Service" && id.name)
        ? serviceTopic(id)
        : namespaceTopic(id.namespace);
    return this.fleet && itemsIfServed<FleetObject>(this.fleet.read(HUB, kind, topic));
  }
}
