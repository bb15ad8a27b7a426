import { diagnose } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import { inLanguage } from "@/core/language/text";
import { KINDS } from "@/core/objects/kinds";
import { report } from "@/core/report/report";
import { clusterObject, nodeObject, podPrefix } from "@/lab/shapes/cluster";
import * as karmada from "@/lab/shapes/karmada";
import * as kubernetes from "@/lab/shapes/kubernetes";
import { fleetOf } from "./scene-fleet";

export const NOW = Date.parse("2026-01-01T12:00:00Z");
export const ID = { namespace: "shop", name: "cart" };
export const OWNER = "uid-of-the-control-plane";
export const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();

export const causesOf = ({ findings }) =>
  findings
    .filter(({ rootCause, severity }) => rootCause && severity !== "info")
    .map(({ code, cluster }) => (cluster ? `${code}@${cluster}` : code))
    .sort();

let serial = 0;

/** A fleet in memory, for tests of the pure code. It starts with one healthy service, which a test then breaks. */
class Scene {
  objects = new Map();
  hidden = new Map();
  unrouted = new Set();
  /** The address of each cluster's DNS Pod, which shows whether the network plugin follows the Nodes' ranges. */
  dns = new Map();

  constructor({
    pods = { a: 2 },
    providers = Object.keys(pods),
    consumers = ["b"],
    clusters = ["a", "b", "c"],
    mechanism = "mcs",
    gate = true,
    spec = {},
    lists = true,
    id = ID,
  } = {}) {
    Object.assign(this, { providers, consumers, clusters, mechanism, id });
    this.add(HUB, { kind: "Namespace", metadata: { name: "kube-system", uid: OWNER } });
    for (const [index, name] of clusters.entries()) {
      this.add(HUB, clusterObject(name, { apiEndpoint: `https://${name}.test` }));
      this.dns.set(name, `${podPrefix(index)}.200.1`);
      this.add(name, nodeObject(name, index), { kind: "Namespace", metadata: { name: id.namespace } });
    }
    const service = kubernetes.service(id, spec);
    this.add(
      HUB,
      service,
      kubernetes.workload("Deployment", id, { app: id.name }),
      karmada.binding("Deployment", id, Object.keys(pods)),
    );
    for (const cluster of providers) this.setPods(cluster, pods[cluster] ?? 0);
    if (mechanism === "mcs") {
      this.add(
        HUB,
        karmada.multiClusterService(
          id,
          lists ? { providerClusters: karmada.targets(providers), consumerClusters: karmada.targets(consumers) } : {},
          gate,
        ),
      );
      this.place(service, gate ? [...new Set([...providers, ...consumers])] : providers);
    } else {
      const ports = [{ name: "http", port: 80 }];
      const derived = kubernetes.service({ ...id, name: `derived-${id.name}` }, { selector: undefined, ports });
      const declarations = [
        { kind: "ServiceExport", metadata: { ...id } },
        { kind: "ServiceImport", metadata: { ...id }, spec: { type: "ClusterSetIP", ports } },
      ];
      this.add(HUB, derived, ...declarations)
        .place(service, providers)
        .place(declarations[0], providers)
        .place(declarations[1], consumers)
        .place(derived, consumers, true);
    }
    if (gate) this.carry();
  }

  in = (cluster) => this.objects.get(cluster) ?? [];

  find = (cluster, kind, test = () => true) =>
    this.in(cluster).filter((object) => object.kind === kind && test(object));

  add(cluster, ...objects) {
    for (const object of structuredClone(objects)) {
      this.remove(
        cluster,
        object.kind,
        ({ metadata }) => metadata.name === object.metadata.name && metadata.namespace === object.metadata.namespace,
      );
      object.metadata = {
        uid: `uid-${++serial}`,
        creationTimestamp: ago(3600),
        ...object.metadata,
        resourceVersion: String(++serial),
      };
      this.objects.set(cluster, [...this.in(cluster), object]);
    }
    return this;
  }

  remove(cluster, kind, test) {
    const doomed = this.find(cluster, kind, test);
    this.objects.set(
      cluster,
      this.in(cluster).filter((object) => !doomed.includes(object)),
    );
    return this;
  }

  edit(cluster, kind, change, test) {
    const found = this.find(cluster, kind, test);
    if (found.length === 0) throw new Error(`The scene has no such ${kind} in ${cluster}.`);
    for (const object of found) change(object);
    return this;
  }

  place(object, clusters, asDependency = false) {
    this.add(HUB, karmada.binding(object.kind, object.metadata, clusters, asDependency));
    const labels = { ...object.metadata.labels, "karmada.io/managed": "true" };
    const applied = { ...object, metadata: { ...object.metadata, labels } };
    for (const cluster of clusters) this.add(HUB, karmada.boundWork(cluster, object)).add(cluster, applied);
    return this;
  }

  /** Takes an object's binding, Work and copy away from a cluster. */
  unplace(kind, name, cluster) {
    const others = (targets) => targets?.filter((target) => target.name !== cluster);
    return this.remove(cluster, kind, ({ metadata }) => metadata.name === name)
      .remove(
        HUB,
        "Work",
        (work) => isWork(cluster, kind)(work) && work.spec.workload.manifests[0].metadata.name === name,
      )
      .edit(
        HUB,
        "ResourceBinding",
        ({ spec }) =>
          Object.assign(spec, {
            clusters: others(spec.clusters),
            requiredBy: spec.requiredBy?.map(({ clusters }) => ({ clusters: others(clusters) })),
          }),
        ({ spec }) => spec.resource.kind === kind && spec.resource.name === name,
      );
  }

  setPods(cluster, amount, { ready = true, terminating = false, first = 1 } = {}) {
    const { id } = this;
    const addresses = Array.from(
      { length: amount },
      (_, index) => `${podPrefix(this.clusters.indexOf(cluster))}.0.${first + index}`,
    );
    const names = addresses.map((_, index) => `${id.name}-abc-${cluster}${first + index}`);
    this.remove(cluster, "Pod");
    for (const [index, name] of names.entries()) {
      this.add(cluster, {
        kind: "Pod",
        metadata: {
          ...id,
          name,
          labels: { app: id.name, "pod-template-hash": "abc" },
          deletionTimestamp: terminating ? ago(0) : undefined,
        },
        spec: kubernetes.podSpec,
        status: kubernetes.podStatus(addresses[index], ready),
      });
    }
    const slice = kubernetes.handWrittenSlice(id, `${id.name}-${cluster}x`, addresses);
    slice.metadata.labels["endpointslice.kubernetes.io/managed-by"] = "endpointslice-controller.k8s.io";
    slice.endpoints = addresses.map((address, index) => ({
      addresses: [address],
      conditions: terminating ? { ready: false, serving: true, terminating } : { ready },
      nodeName: `${cluster}-node`,
      targetRef: { kind: "Pod", name: names[index] },
    }));
    return this.add(cluster, slice);
  }

  /** Does Karmada's work once, for the slices as they are now. */
  carry(providers = this.providers) {
    const { mechanism, id } = this;
    for (const provider of providers) {
      for (const source of this.find(provider, "EndpointSlice", (slice) => !isCopy(slice))) {
        const copy = karmada.karmadaCopy(mechanism, id, provider, source);
        this.add(
          HUB,
          karmada.collectedWork(mechanism, id, provider, source),
          ...(mechanism === "import" ? [copy] : []),
        );
        for (const consumer of this.consumers.filter((each) => mechanism === "import" || each !== provider)) {
          this.add(HUB, karmada.dispatchWork(mechanism, id, provider, consumer, source)).add(consumer, copy);
        }
      }
    }
    return this;
  }

  optIn = () =>
    this.edit(HUB, this.mechanism === "mcs" ? "MultiClusterService" : "ServiceImport", (declared) => {
      declared.metadata.annotations = { "fairlead.dev/sync": "true" };
    });

  lease = (name, secondsAgo) =>
    this.add(HUB, {
      kind: "Lease",
      metadata: { name, namespace: "karmada-system" },
      spec: { holderIdentity: "someone", leaseDurationSeconds: 15, renewTime: ago(secondsAgo) },
    });

  hide(cluster, kinds = Object.keys(KINDS)) {
    this.hidden.set(cluster, [...(this.hidden.get(cluster) ?? []), ...kinds]);
    return this;
  }

  reveal(cluster) {
    this.hidden.delete(cluster);
    return this;
  }

  setReady = (cluster, ready) =>
    this.edit(
      HUB,
      "Cluster",
      ({ status }) => {
        status.conditions = [{ type: "Ready", status: ready ? "True" : "False" }];
      },
      ({ metadata }) => metadata.name === cluster,
    );

  dnsAt(cluster, address) {
    this.dns.set(cluster, address);
    return this;
  }

  noRoute(cluster) {
    this.unrouted.add(cluster);
    return this.hide(cluster);
  }

  fleet() {
    return fleetOf(this, NOW);
  }

  serviceId = () => ({ ...this.id, kind: this.mechanism === "mcs" ? "MultiClusterService" : "ServiceImport" });

  diagnose = () => diagnose(this.fleet(), this.serviceId(), NOW);

  report = () => inLanguage(report(this.diagnose()));
}

export const scene = (options) => new Scene(options);

export const isCopy = ({ metadata }) =>
  /karmada\.io$/.test(metadata.labels?.["endpointslice.kubernetes.io/managed-by"] ?? "");

export const isWork =
  (cluster, kind = "EndpointSlice") =>
  (work) =>
    work.metadata.namespace === `karmada-es-${cluster}` && work.spec.workload.manifests[0].kind === kind;
