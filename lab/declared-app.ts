import { sum } from "es-toolkit";
import { KINDS, type Kind } from "@/core/objects/kinds";
import type { Lab } from "./lab";
import { multiClusterService, targets } from "./shapes/karmada";
import { podSpec, podStatus, service } from "./shapes/kubernetes";
import { App, type AppOptions, type Sharing } from "./stage";
import { LABEL } from "./stand-ins/karmada/keys";
import { CRASHES } from "./stand-ins/kubernetes/kubelet";

const HOLD = "lab.fairlead.dev/hold";

/** An application in a reacting lab. It writes only what a user would, and waits for the stand-ins to do the rest. */
export class DeclaredApp {
  readonly id: App["id"];
  readonly pods: App["pods"];
  readonly slices: App["slices"];
  private readonly staged: App;
  private readonly kind: Kind;

  private constructor(
    private readonly lab: Lab,
    options: AppOptions,
  ) {
    this.staged = new App(lab, options);
    ({ id: this.id, pods: this.pods, slices: this.slices } = this.staged);
    this.kind = options.stateful ? "StatefulSet" : "Deployment";
  }

  static async deploy(lab: Lab, options: AppOptions): Promise<DeclaredApp> {
    const app = new DeclaredApp(lab, options);
    const { pods = {}, serviceIn = Object.keys(pods) } = options;
    const { namespace } = app.id;
    if (!(await lab.hub.get("Namespace", undefined, namespace)))
      await lab.hub.put({ kind: "Namespace", metadata: { name: namespace } });
    // A write into a namespace that has yet to arrive would fail, and `settled` does not wait for its retry.
    await lab.fleet.settled();
    await lab.hub.put(service(app.id, options.spec));
    if (serviceIn.length > 0) await app.place("Service", serviceIn);
    if (Object.keys(pods).length > 0) await app.runPods(pods, options);
    return app.settled();
  }

  /** Creates or edits the MultiClusterService. */
  async share({ providers, consumers, spec }: Sharing & { spec?: object }): Promise<this> {
    const { namespace, name } = this.id;
    const lists = spec ?? { providerClusters: targets(providers), consumerClusters: targets(consumers) };
    if (await this.lab.hub.get("MultiClusterService", namespace, name))
      await this.lab.hub.patch("MultiClusterService", namespace, name, { spec: lists });
    else await this.lab.hub.put(multiClusterService(this.id, lists, false));
    return this.settled();
  }

  async exportAndImport({ providers, consumers, spec }: Sharing & { spec?: object }): Promise<this> {
    await this.place("ServiceExport", providers);
    await this.place("ServiceImport", consumers, { propagateDeps: true });
    await this.lab.hub.put({ kind: "ServiceExport", metadata: { ...this.id } });
    await this.lab.hub.put({
      kind: "ServiceImport",
      metadata: { ...this.id },
      spec: { type: "ClusterSetIP", ports: [{ name: "http", port: 80, protocol: "TCP" }], ...spec },
    });
    return this.settled();
  }

  /** Scales the member's own workload, as an autoscaler there would, so that it needs nothing of Karmada. */
  async scale(cluster: string, replicas: number): Promise<this> {
    await this.lab.api(cluster).patch(this.kind, this.id.namespace, this.id.name, { spec: { replicas } });
    return this.settled();
  }

  async restart(cluster: string): Promise<this> {
    const pods = await this.pods(cluster);
    await Promise.all(
      pods.map(({ metadata }) => this.lab.api(cluster).delete("Pod", this.id.namespace, metadata.name)),
    );
    return this.settled();
  }

  /** Sets the readiness of the current Pods, or of one of them. Their replacements get the workload's readiness. */
  async setReady(cluster: string, ready: boolean, pod?: string): Promise<this> {
    for (const { metadata, status } of await this.pods(cluster))
      if (status.podIP && metadata.name === (pod ?? metadata.name))
        await this.lab
          .api(cluster)
          .patch("Pod", this.id.namespace, metadata.name, { status: podStatus(status.podIP, ready) }, "status");
    return this.settled();
  }

  /** Deletes a Pod but keeps it terminating and serving. Call the returned function to let it end. */
  async terminate(cluster: string, pod: string): Promise<() => Promise<this>> {
    const api = this.lab.api(cluster);
    const hold = (finalizers: string[]) => api.patch("Pod", this.id.namespace, pod, { metadata: { finalizers } });
    await hold([HOLD]);
    await api.delete("Pod", this.id.namespace, pod);
    await this.settled();
    return () => hold([]).then(() => this.settled());
  }

  deleteCopies = (consumer: string) => this.staged.deleteCopies(consumer).then(() => this.settled());

  private settled = () => this.lab.fleet.settled().then(() => this);

  private place(kind: Kind, clusterNames: string[], { placement, ...spec }: Record<string, unknown> = {}) {
    const { namespace, name } = this.id;
    return this.lab.hub.put({
      kind: "PropagationPolicy",
      metadata: { namespace, name: `${name}-${kind.toLowerCase()}` },
      spec: {
        resourceSelectors: [{ apiVersion: KINDS[kind].apiVersion, kind, name }],
        placement: { clusterAffinity: { clusterNames }, ...(placement as object) },
        ...spec,
      },
    });
  }

  private async runPods(pods: Record<string, number>, { podLabels, ready = true }: AppOptions): Promise<void> {
    const labels = { ...(podLabels ?? { app: this.id.name }), workload: this.id.name };
    const staticWeightList = Object.entries(pods).map(([name, weight]) => ({
      targetCluster: { clusterNames: [name] },
      weight,
    }));
    await this.place(this.kind, Object.keys(pods), {
      placement: { replicaScheduling: { replicaSchedulingType: "Divided", weightPreference: { staticWeightList } } },
    });
    await this.lab.hub.put({
      kind: this.kind,
      metadata: { ...this.id, labels: { [LABEL.retainReplicas]: "true" } },
      spec: {
        replicas: sum(Object.values(pods)),
        selector: { matchLabels: labels },
        template: { metadata: { labels, annotations: { [CRASHES]: String(!ready) } }, spec: podSpec },
      },
    });
  }
}
