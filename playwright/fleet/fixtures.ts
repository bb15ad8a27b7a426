import { test as base, expect } from "@playwright/test";
import { FINALIZER } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { isFairleadWork } from "@/core/objects/ours";
import { isPodReady } from "@/core/objects/pods";
import { serveFairlead } from "@/lab/fairlead";
import { Supervisor } from "@/lab/processes/supervisor";
import { connectToRealFleet } from "@/lab/real-fleet";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import { until } from "@/server/timing";

/** A namespace on a real Karmada, with a console that may sync it. */
class Site {
  namespace = `fairlead-test-${Math.random().toString(36).slice(2, 8)}`;
  processes = new Supervisor();

  async open() {
    const { namespace } = this;
    this.fleet = await connectToRealFleet();
    this.hub = this.fleet.hub;
    expect(this.fleet.reachable.length, "two members must be reachable").toBeGreaterThan(1);
    await this.hub.put({ kind: "Namespace", metadata: { name: namespace } });
    // With its own Lease and namespace, this engine cannot disturb any other that the fleet runs.
    this.flags = [...this.fleet.flags, "--lease-namespace", namespace];
    this.server = await serveFairlead(this.processes, [
      ...this.flags,
      "--sync-namespaces",
      namespace,
      "--grace",
      "10s",
    ]);
  }

  async close() {
    await this.processes.close();
    if (!this.hub) return;
    // Karmada never garbage-collects Fairlead's Works, so even a failed run must delete them.
    for (const { metadata } of await this.ourWorks()) await this.hub.delete("Work", metadata.namespace, metadata.name);
    await this.hub.delete("Namespace", undefined, this.namespace);
    await expect.poll(() => this.hub.get("Namespace", undefined, this.namespace), { timeout: 90_000 }).toBeUndefined();
  }

  id = (name) => ({ namespace: this.namespace, name });

  /** A policy for the service's object of one kind. */
  place = (kind, name, clusterNames, rest = {}) =>
    this.hub.put({
      kind: "PropagationPolicy",
      metadata: this.id(`${name}-${kind.toLowerCase()}`),
      spec: {
        resourceSelectors: [{ apiVersion: KINDS[kind].apiVersion, kind, name }],
        placement: { clusterAffinity: { clusterNames } },
        ...rest,
      },
    });

  /** A Deployment of two Pods in each of the clusters, and its Service on the control plane. */
  async deploy(name, clusters, policy) {
    const labels = { app: name };
    const containers = [{ name: "web", image: process.env.FLEET_IMAGE ?? "nginx:alpine" }];
    await this.place("Deployment", name, clusters, policy);
    await this.hub.put({
      kind: "Deployment",
      metadata: this.id(name),
      spec: {
        replicas: 2,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
      },
    });
    await this.hub.put(service(this.id(name)));
    for (const cluster of policy?.suspension ? [] : clusters)
      await expect.poll(() => this.readyPods(cluster, name)).toHaveLength(2);
  }

  readyPods = async (cluster, name) =>
    (
      await (await this.fleet.member(cluster)).list("Pod", { namespace: this.namespace, labelSelector: `app=${name}` })
    ).filter(isPodReady);

  report = async (name) => (await this.server.get(`/services/${this.namespace}/${name}`)).json();

  ourWorks = async () =>
    (await this.hub.list("Work", { labelSelector: "app.kubernetes.io/managed-by=fairlead" })).filter(
      (work) => isFairleadWork(work) && work.spec.workload.manifests[0]?.metadata.namespace === this.namespace,
    );
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = new Site();
      try {
        await site.open();
        await use(site);
      } finally {
        await site.close();
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],
});

/** With the feature gate off, nothing can make a MultiClusterService work without sync. */
export async function skipWithoutGate(site) {
  const [provider, consumer] = site.fleet.reachable;
  const stored = () => site.hub.get("MultiClusterService", site.namespace, "gate");
  if (!(await stored())) {
    await site.deploy("gate", [provider]);
    const lists = { providerClusters: targets([provider]), consumerClusters: targets([consumer]) };
    await site.hub.put(multiClusterService(site.id("gate"), lists, false));
  }
  const isAccepted = async () => (await stored()).metadata.finalizers.includes(FINALIZER.mcs);
  test.skip(!(await until(isAccepted, 20_000, 200)), "The feature gate is off.");
}
