import { uniq } from "es-toolkit";
import { DERIVED_PREFIX, LABEL } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { endpointsOf, isSource } from "@/core/objects/slices";
import { nameHash } from "@/core/objects/works";
import { until } from "@/server/timing";
import type { Manifest } from "./api";
import type { Lab } from "./lab";
import { podAddress } from "./shapes/cluster";
import * as karmada from "./shapes/karmada";
import * as kubernetes from "./shapes/kubernetes";

export interface AppOptions extends ServiceName {
  /** The number of Pods in each cluster. */
  pods?: Record<string, number>;
  ready?: boolean;
  stateful?: boolean;
  podLabels?: Record<string, string>;
  /** Fields of the Service's spec. */
  spec?: object;
  /** Where a policy has put the Service. By default, where the Pods are. */
  serviceIn?: string[];
}

export interface Sharing {
  providers: string[];
  consumers: string[];
}

let addressesGiven = 0;

/** An application in the lab, with methods that write what Karmada would have written for it. */
export class App {
  readonly id: ServiceName;
  private sharing: Sharing & { mechanism: karmada.Mechanism } = { mechanism: "mcs", providers: [], consumers: [] };

  constructor(
    private readonly lab: Lab,
    private readonly options: AppOptions,
  ) {
    this.id = { namespace: options.namespace, name: options.name };
  }

  static async deploy(lab: Lab, options: AppOptions): Promise<App> {
    const app = new App(lab, options);
    const { id } = app;
    const { pods = {}, serviceIn = Object.keys(pods), stateful } = options;
    await Promise.all(
      [lab.hub, ...lab.members.map(lab.api)].map((api) =>
        api.put({ kind: "Namespace", metadata: { name: id.namespace } }),
      ),
    );
    await lab.hub.put(app.service());
    if (Object.keys(pods).length > 0) {
      const kind = stateful ? "StatefulSet" : "Deployment";
      await Promise.all([
        lab.hub.put(kubernetes.workload(kind, id, app.podLabels())),
        lab.hub.put(karmada.binding(kind, id, Object.keys(pods))),
      ]);
    }
    await app.place(app.service(), serviceIn);
    await Promise.all(Object.entries(pods).map(([cluster, amount]) => app.scale(cluster, amount)));
    return app;
  }

  service = () => kubernetes.service(this.id, this.options.spec);

  /** Writes what a PropagationPolicy would lead to: a ResourceBinding, its Works, and the object in each cluster. */
  async place(manifest: Manifest, clusters: string[], asDependency = false): Promise<void> {
    if (clusters.length === 0) return;
    const labels = { ...(manifest.metadata.labels as object), [LABEL.karmadaManaged]: "true" };
    await this.lab.hub.put(
      karmada.binding(manifest.kind, { ...this.id, name: manifest.metadata.name }, clusters, asDependency),
    );
    await Promise.all(
      clusters.flatMap((cluster) => [
        this.lab.hub.put(karmada.boundWork(cluster, manifest)),
        this.lab.api(cluster).put({ ...manifest, metadata: { ...manifest.metadata, labels } }),
      ]),
    );
  }

  pods = (cluster: string) =>
    this.lab.api(cluster).list("Pod", { namespace: this.id.namespace, labelSelector: `workload=${this.id.name}` });

  slices = (cluster: string) =>
    this.lab
      .api(cluster)
      .list("EndpointSlice", { namespace: this.id.namespace, labelSelector: `${LABEL.serviceName}=${this.id.name}` });

  /** Adds or removes Pods, and waits for the member's own slice to follow. */
  async scale(cluster: string, amount: number): Promise<void> {
    const api = this.lab.api(cluster);
    const { namespace, name } = this.id;
    const existing = await this.pods(cluster);
    await Promise.all(existing.slice(amount).map(({ metadata }) => api.delete("Pod", namespace, metadata.name)));
    for (let ordinal = existing.length; ordinal < amount; ordinal++) {
      const serial = ++addressesGiven + 1;
      const hash = nameHash(name).slice(0, 8);
      const podName = this.options.stateful
        ? `${name}-${ordinal}`
        : `${name}-${hash}-${nameHash(`${serial}${cluster}`).slice(-5)}`;
      const identity = this.options.stateful
        ? { "statefulset.kubernetes.io/pod-name": podName }
        : { "pod-template-hash": hash };
      await api.put({
        kind: "Pod",
        metadata: { namespace, name: podName, labels: { ...this.podLabels(), ...identity, workload: name } },
        spec: kubernetes.podSpec,
      });
      const address = podAddress(this.lab.members.indexOf(cluster), serial);
      await api.patch(
        "Pod",
        namespace,
        podName,
        { status: kubernetes.podStatus(address, this.options.ready ?? true) },
        "status",
      );
    }
    await this.sourcesIn(cluster);
  }

  /** Declares a MultiClusterService. With the gate off, Karmada writes nothing more. */
  async share({ providers, consumers, gate = true, spec }: Sharing & { gate?: boolean; spec?: object }): Promise<this> {
    this.sharing = { mechanism: "mcs", providers, consumers };
    await this.lab.hub.put(
      karmada.multiClusterService(
        this.id,
        spec ?? { providerClusters: karmada.targets(providers), consumerClusters: karmada.targets(consumers) },
        gate,
      ),
    );
    if (gate) await this.place(this.service(), uniq([...providers, ...consumers]));
    return this;
  }

  /** Declares an export and an import. Without `dependencies`, the derived Service stays on the control plane. */
  async exportAndImport({
    providers,
    consumers,
    dependencies = true,
    spec,
  }: Sharing & { dependencies?: boolean; spec?: { ports?: object[]; ips?: string[]; type?: string } }): Promise<this> {
    this.sharing = { mechanism: "import", providers, consumers: dependencies ? consumers : [] };
    const ports = spec?.ports ?? [{ name: "http", port: 80, protocol: "TCP" }];
    const serviceExport = { kind: "ServiceExport", metadata: { ...this.id } };
    const serviceImport = {
      kind: "ServiceImport",
      metadata: { ...this.id },
      spec: { type: "ClusterSetIP", ...spec, ports },
    };
    const derived = kubernetes.service(
      { ...this.id, name: DERIVED_PREFIX + this.id.name },
      { selector: undefined, ports },
    );
    // Karmada derives no Service from a Headless import, and carries its slices all the same.
    const derives = spec?.type !== "Headless";
    await Promise.all(
      [serviceExport, serviceImport, ...(derives ? [derived] : [])].map((manifest) => this.lab.hub.put(manifest)),
    );
    await Promise.all([
      this.place(serviceExport, providers),
      this.place(serviceImport, consumers),
      this.place(derived, derives ? this.sharing.consumers : [], true),
    ]);
    return this;
  }

  /** Collects, dispatches and delivers the providers' slices as they are now, once. */
  async carry(providers = this.sharing.providers): Promise<this> {
    const { mechanism, consumers } = this.sharing;
    const { lab, id } = this;
    for (const provider of providers) {
      for (const source of await this.sourcesIn(provider)) {
        const copy = karmada.karmadaCopy(mechanism, id, provider, source);
        await lab.hub.put(karmada.collectedWork(mechanism, id, provider, source));
        if (mechanism === "import") await lab.hub.put(copy);
        for (const consumer of consumers.filter((each) => mechanism === "import" || each !== provider)) {
          await lab.hub.put(karmada.dispatchWork(mechanism, id, provider, consumer, source));
          await lab.api(consumer).put(copy);
        }
      }
    }
    return this;
  }

  async deleteCopies(consumer: string): Promise<void> {
    for (const slice of await this.slices(consumer)) {
      if (!isSource(slice))
        await this.lab.api(consumer).delete("EndpointSlice", this.id.namespace, slice.metadata.name);
    }
  }

  private podLabels = () => this.options.podLabels ?? { app: this.id.name };

  private async sourcesIn(cluster: string) {
    const sources = async () => (await this.slices(cluster)).filter(isSource);
    const selector = (await this.lab.api(cluster).get("Service", this.id.namespace, this.id.name))?.spec.selector ?? {};
    if (Object.keys(selector).length > 0) {
      const wanted = this.options.podLabels ? 0 : (await this.pods(cluster)).length;
      const followed = async () => {
        const found = await sources();
        return found.length > 0 && found.flatMap(endpointsOf).filter(({ pod }) => pod).length === wanted;
      };
      if (!(await until(followed, 20_000)))
        throw new Error(`The slice of ${this.id.name} in ${cluster} did not follow its Pods.`);
    }
    return sources();
  }
}
