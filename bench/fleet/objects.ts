import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { uniq } from "es-toolkit";
import { HUB } from "@/core/fleet/reader";
import { targets } from "@/lab/shapes/karmada";
import { readSnapshotFiles } from "@/server/snapshot/files";
import { readText } from "@/server/snapshot/read-files";
import type { Planned, planFleet, Source } from "./model";

const RECORDING = fileURLToPath(new URL("../../tests/recordings/healthy-one-way.tar.gz", import.meta.url));

const REGIONS = 8;

// biome-ignore lint/suspicious/noExplicitAny: these are recorded objects of many kinds, edited field by field
type Raw = any;

/** One object of the fleet. Its JSON is made when it is asked for, as all of it would fill a gigabyte. */
export interface Held {
  cluster: string;
  kind: string;
  namespace?: string;
  name: string;
  /** The name of the service that it was made for. */
  service?: string;
  make(): Raw;
}

const uuidOf = (text: string) =>
  createHash("md5")
    .update(text)
    .digest("hex")
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

/** Makes the fleet's objects from those of a recording of real Karmada, so that they have the same bulk. */
export async function objectMaker() {
  const recorded = new Map<string, Raw[]>();
  for (const file of await readSnapshotFiles(RECORDING))
    recorded.set(file.path.replace(/.*\/|\.json$/g, ""), JSON.parse(await readText(file)).items);
  const template = (file: string, kind: string, test: (object: Raw) => boolean = () => true) => {
    const object = recorded.get(file)?.find((each) => each.kind === kind && test(each));
    return {
      kind,
      hub: file === "karmada",
      namespace: object.metadata.namespace as string | undefined,
      name: object.metadata.name as string,
      json: JSON.stringify(object),
    };
  };
  const work = (member: string, kind: string) =>
    template(
      "karmada",
      "Work",
      ({ metadata, spec }) => metadata.namespace.endsWith(member) && spec.workload.manifests[0].kind === kind,
    );
  const binding = (kind: string) => template("karmada", "ResourceBinding", ({ spec }) => spec.resource.kind === kind);
  const slice = (file: string, prefix: string) =>
    template(file, "EndpointSlice", ({ metadata }) => metadata.name.startsWith(prefix));
  const T = {
    cluster: template("karmada", "Cluster"),
    node: template("member1", "Node"),
    hubNamespace: template("karmada", "Namespace"),
    namespace: template("member1", "Namespace"),
    namespaceWork: work("member1", "Namespace"),
    mcs: template("karmada", "MultiClusterService"),
    hubService: template("karmada", "Service"),
    policy: template("karmada", "PropagationPolicy"),
    deployment: template("karmada", "Deployment"),
    serviceBinding: binding("Service"),
    deploymentBinding: binding("Deployment"),
    told: work("member1", "MultiClusterService"),
    serviceWork: work("member1", "Service"),
    deploymentWork: work("member1", "Deployment"),
    collected: work("member1", "EndpointSlice"),
    dispatched: work("member2", "EndpointSlice"),
    service: template("member1", "Service"),
    pod: template("member1", "Pod"),
    source: slice("member1", "cart"),
    empty: slice("member2", "cart"),
    copy: slice("member2", "member1"),
  };
  type Names = { shop?: string; cart?: string; member1?: string; member2?: string; bq6ds?: string };

  /** `member1` is the provider in the recording, and `member2` the consumer. */
  function from(
    { kind, hub, namespace, name, json }: (typeof T)["pod"],
    names: Names,
    edit: (object: Raw) => unknown = () => {},
  ): Held {
    const words: Record<string, string | undefined> = { ...names, lhdjb: `s${names.member1?.slice(-3)}x` };
    const rename = (text: string) => text.replace(/shop|cart|member[12]|lhdjb|bq6ds/g, (old) => words[old] ?? old);
    return {
      kind,
      cluster: hub ? HUB : (names.member2 ?? names.member1 ?? ""),
      namespace: namespace && rename(namespace),
      name: rename(name),
      service: names.cart,
      make() {
        const object = JSON.parse(
          rename(json).replace(/[\da-f]{8}-[\da-f-]{27}/g, (old) => uuidOf(old + JSON.stringify(names))),
        );
        edit(object);
        return object;
      },
    };
  }

  const podId = (address: string) => address.replaceAll(".", "x");
  const endpointsOf = ({ namespace, name, fault }: Planned, cluster: string, addresses: string[]) =>
    addresses.map((address) => ({
      addresses: [address],
      conditions: { ready: fault !== "unready", serving: fault !== "unready", terminating: false },
      nodeName: `${cluster}-node`,
      targetRef: { kind: "Pod", name: `${name}-57c459d5fb-${podId(address)}`, namespace, uid: uuidOf(address) },
    }));

  /** A provider's EndpointSlice, with its Works and its copies. */
  function chainOf(service: Planned, source: Source): Held[] {
    const names = { shop: service.namespace, cart: service.name, member1: source.cluster };
    const fill = (side: "addresses" | "carried") => (object: Raw) =>
      Object.assign(object.spec?.workload.manifests[0] ?? object, {
        endpoints: endpointsOf(service, source.cluster, source[side]),
      });
    const own = from(T.source, names, fill("addresses"));
    if (service.fault === "gate-off") return [own];
    const copies = service.consumers
      .filter((consumer) => consumer !== source.cluster)
      .flatMap((member2, index) => [
        from(T.dispatched, { ...names, member2 }, fill("carried")),
        ...(service.fault === "copy-deleted" && index === 0
          ? []
          : [from(T.copy, { ...names, member2 }, fill("carried"))]),
      ]);
    return [own, from(T.collected, names, fill("carried")), ...copies];
  }

  function* ofService(service: Planned): Generator<Held> {
    const names = { shop: service.namespace, cart: service.name };
    const providers = service.sources.map(({ cluster }) => cluster);
    const members = uniq([...providers, ...service.consumers]);
    const place =
      (clusters: string[]) =>
      ({ spec, status }: Raw) => {
        spec.clusters = targets(clusters);
        spec.placement.clusterAffinity.clusterNames = clusters;
        status.aggregatedStatus = clusters.map((clusterName) => ({ ...status.aggregatedStatus[0], clusterName }));
      };
    yield from(T.mcs, names, ({ metadata, spec }) => {
      Object.assign(spec, { providerClusters: targets(providers), consumerClusters: targets(service.consumers) });
      if (service.fault === "gate-off") metadata.finalizers = [];
    });
    yield* [T.hubService, T.policy, T.deployment].map((each) => from(each, names));
    yield* [from(T.serviceBinding, names, place(members)), from(T.deploymentBinding, names, place(providers))];
    for (const member of members) {
      yield* [T.serviceWork, T.service].map((each) => from(each, { ...names, member1: member }));
      if (!providers.includes(member)) yield from(T.empty, { ...names, member2: member });
    }
    for (const source of service.sources) {
      const here = { ...names, member1: source.cluster };
      yield* [from(T.told, here), from(T.deploymentWork, here), ...chainOf(service, source)];
      for (const ip of source.addresses)
        yield from(T.pod, { ...here, bq6ds: podId(ip) }, ({ status }) => {
          Object.assign(status, { podIP: ip, podIPs: [{ ip }] });
          if (service.fault === "unready") status.conditions[0].status = "False";
        });
    }
  }

  function* ofFleet({ clusters, services }: ReturnType<typeof planFleet>): Generator<Held> {
    const namespaces = uniq(services.map(({ namespace }) => namespace));
    for (const shop of namespaces) yield from(T.hubNamespace, { shop });
    for (const [index, member1] of clusters.entries()) {
      yield from(T.cluster, { member1 }, ({ spec }) => Object.assign(spec, { region: `region-${index % REGIONS}` }));
      yield from(T.node, { member1 }, (node) => Object.assign(node, { spec: { podCIDR: `10.${index + 1}.0.0/16` } }));
      for (const shop of namespaces)
        yield* [from(T.namespace, { shop, member1 }), from(T.namespaceWork, { shop, member1 })];
    }
    for (const service of services) yield* ofService(service);
  }

  return { ofFleet, chainOf };
}
