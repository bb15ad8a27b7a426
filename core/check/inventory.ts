import { maxBy, takeWhile } from "es-toolkit";
import { type FleetReader, HUB, itemsIfServed } from "../fleet/reader";
import { DECLARING_KINDS } from "../fleet/service-kinds";
import { CLUSTER_TOPIC, namespaceTopic, serviceTopic } from "../fleet/topics";
import { type FleetObject, KINDS, type Kind, type ObjectOf, POLICY_KINDS, WORKLOAD_KINDS } from "../objects/kinds";
import { named, type ServiceName } from "../objects/meta";
import type { Policy } from "../objects/policies";
import { choosePolicy, type Subject, selects } from "../placement/policies";
import { getOrCreate, groupBy } from "../util/collections";
import type { Located, Manifest } from "./manifest";

/** The copies of each object in the files, by namespace, and then by kind and name. */
type Copies = Map<string, Map<string, [Located, ...Located[]]>>;

const keyOf = ({ kind, name }: Pick<Manifest, "kind" | "name">) => `${kind} ${name}`;

function ofFleet(object: FleetObject): Manifest {
  const { namespace = "", name } = object.metadata;
  const pods = object.kind === "Deployment" || object.kind === "StatefulSet" ? object.spec.template : undefined;
  return { kind: object.kind, namespace, name, object, pods };
}

function sharedSteps(one: string, other: string): number {
  const steps = other.split("/");
  return takeWhile(one.split("/"), (step, index) => step === steps[index]).length;
}

/** The objects that the control plane would have: those of the files, over those of the fleet if there is one. */
export class Inventory {
  private readonly lists = new Map<string, Manifest[]>();
  private readonly variants = new Map<string | undefined, Inventory>();

  private constructor(
    private readonly copies: Copies,
    private readonly hasRepeats: boolean,
    readonly fleet: FleetReader | undefined,
    private readonly file = "",
  ) {}

  static of(manifests: Located[], fleet: FleetReader | undefined): Inventory {
    const namespaces = [...groupBy(manifests, ({ namespace }) => namespace)];
    const copies: Copies = new Map(namespaces.map(([namespace, here]) => [namespace, groupBy(here, keyOf)]));
    const hasRepeats = [...copies.values()].some((here) => [...here.values()].some(({ length }) => length > 1));
    return new Inventory(copies, hasRepeats, fleet);
  }

  /** A folder may hold one object several times, as for each environment. The copy nearest to this file then counts. */
  near = (file: string): Inventory =>
    this.hasRepeats ? getOrCreate(this.variants, file, () => new Inventory(this.copies, true, this.fleet, file)) : this;

  withoutFiles = (): Inventory =>
    getOrCreate(this.variants, undefined, () => new Inventory(new Map(), false, this.fleet));

  /** For a kind that declares a service, these are only the files'. */
  all = <K extends Kind>(kind: K, namespace: string) =>
    this.list(kind, KINDS[kind].namespaced ? namespace : "", [kind], (each) => each.kind === kind) as Manifest<
      ObjectOf<K>
    >[];

  workloads = (namespace: string) =>
    this.list("workloads", namespace, WORKLOAD_KINDS, ({ pods }) => pods !== undefined);

  named<K extends Kind>(kind: K, id: ServiceName) {
    const copies = this.copies.get(id.namespace)?.get(keyOf({ kind, name: id.name }));
    const onHub = copies ? undefined : named(this.read(kind, id), id.name);
    return (copies ? this.nearest(copies) : onHub && ofFleet(onHub)) as Manifest<ObjectOf<K>> | undefined;
  }

  /** The policy that would place an object. */
  policyFor(subject: Subject): Manifest<Policy> | undefined {
    const selecting = POLICY_KINDS.flatMap((kind) =>
      this.all(kind, subject.metadata.namespace ?? "").filter(({ object }) => object && selects(object, subject)),
    );
    const chosen = choosePolicy(
      selecting.flatMap(({ object }) => object ?? []),
      subject,
    );
    return chosen && selecting.find(({ object }) => object === chosen);
  }

  /** Whether the fleet's objects of these kinds were read, so that one which is not found does not exist. */
  isComplete = (kinds: readonly Kind[], id: ServiceName) => kinds.every((kind) => this.read(kind, id) !== undefined);

  /** The Services of this name in other namespaces of the files. */
  servicesElsewhere = ({ namespace, name }: ServiceName) =>
    [...this.copies].flatMap(
      ([other, here]) => (other !== namespace && here.get(keyOf({ kind: "Service", name }))) || [],
    );

  isShared = (id: ServiceName) => DECLARING_KINDS.some((kind) => this.named(kind, id));

  /** Among equally near copies, the last is applied last. */
  private nearest = (copies: [Located, ...Located[]]) =>
    copies.length === 1
      ? copies[0]
      : (maxBy(copies.toReversed(), ({ source }) => sharedSteps(source.file, this.file)) as Located);

  private list(
    key: string,
    namespace: string,
    kinds: readonly Kind[],
    isWanted: (manifest: Located) => boolean,
  ): Manifest[] {
    return getOrCreate(this.lists, `${key} ${namespace}`, () => {
      const here = this.copies.get(namespace);
      const onHub = kinds.flatMap((kind) =>
        DECLARING_KINDS.includes(kind) ? [] : (this.read(kind, { namespace, name: "" }) ?? []),
      );
      return [
        ...[...(here?.values() ?? [])].map(this.nearest).filter(isWanted),
        ...onHub.map(ofFleet).filter((each) => !here?.has(keyOf(each))),
      ];
    });
  }

  private read(kind: Kind, id: ServiceName): readonly FleetObject[] | undefined {
    const isOfService = DECLARING_KINDS.includes(kind) || (kind === "Service" && id.name !== "");
    const topic = isOfService
      ? serviceTopic(id)
      : KINDS[kind].namespaced
        ? namespaceTopic(id.namespace)
        : CLUSTER_TOPIC;
    return this.fleet && itemsIfServed<FleetObject>(this.fleet.read(HUB, kind, topic));
  }
}
