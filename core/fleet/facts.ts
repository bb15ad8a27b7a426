import { DERIVED_PREFIX } from "../objects/keys";
import type { Kind, ObjectOf } from "../objects/kinds";
import type { ServiceName } from "../objects/meta";
import { getOrCreate } from "../util/collections";
import type { FleetReader, Read } from "./reader";
import type { ServiceId } from "./service-id";
import { CLUSTER_TOPIC, namespaceTopic, serviceTopic } from "./topics";

type Lookup = <K extends Kind>(cluster: string, kind: K) => Read<ObjectOf<K>>;

/** The reads of the fleet that concern one service. They are lazy, so a service costs only what its rules ask for. */
export interface Facts {
  id: ServiceId;
  now: number;
  fleet: FleetReader;
  ofService: Lookup;
  /** The same for a Service of another name or namespace. */
  ofName(name: ServiceName): Lookup;
  inNamespace: Lookup;
  inCluster: Lookup;
}

export function factsOf(fleet: FleetReader, id: ServiceId, now: number): Facts {
  const lookup = (topic: string): Lookup => {
    const reads = new Map<Kind, Map<string, Read<unknown>>>();
    return <K extends Kind>(cluster: string, kind: K) =>
      getOrCreate(
        getOrCreate(reads, kind, () => new Map()),
        cluster,
        () => fleet.read(cluster, kind, topic),
      ) as Read<ObjectOf<K>>;
  };
  const ofService = lookup(serviceTopic(id));
  const isOwn = ({ namespace, name }: ServiceName) =>
    namespace === id.namespace && (name === id.name || name === DERIVED_PREFIX + id.name);
  return {
    id,
    now,
    fleet,
    ofService,
    ofName: (name) => (isOwn(name) ? ofService : lookup(serviceTopic(name))),
    inNamespace: lookup(namespaceTopic(id.namespace)),
    inCluster: lookup(CLUSTER_TOPIC),
  };
}
