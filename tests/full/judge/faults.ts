import { ANNOTATION } from "@/core/objects/keys";
import { clusterOfWork, isSuspended, manifestOf } from "@/core/objects/works";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { AP, EU, US } from "../../support/lab";

export const PODS = { [EU]: 2, [US]: 1 };
/** Two consumers also provide, and the third is the Pull member. */
export const SHARING = { providers: [EU, US], consumers: [EU, US, AP] };

/**
 * Each draws a fault: its `name`, how to `apply` it, and how to `cure` it, if it lasts. Two faults with the same `target`
 * never stand at once, as the cure of one would undo the other.
 */
export function faultsOf({ lab, app, mechanism, relays, pick }) {
  const { namespace, name } = app.id;
  const calledAs = mechanism.prefix + name;
  const provider = () => pick(SHARING.providers);
  const consumer = () => pick(SHARING.consumers);

  const stopped = (part, cluster) => ({
    name: `stop ${part} in ${cluster ?? "all"}`,
    target: `${part} ${cluster}`,
    apply: () => lab.fleet.stop(part, { cluster }),
    cure: () => lab.fleet.start(part, { cluster }),
  });
  /** Makes a change while a part of Karmada is stopped, as Karmada would otherwise undo it at once. */
  const under = (outage, change) => ({
    ...outage,
    name: `${outage.name}, and ${change.name}`,
    async apply() {
      outage.apply();
      await change.apply();
    },
  });
  const outage = () =>
    pick([
      () => stopped("controllers"),
      () => stopped("agent"),
      () => stopped("collection", provider()),
      () => stopped("dispatch"),
      () => stopped("execution", consumer()),
    ])();

  const replacePods = (cluster = provider()) => ({
    name: `replace the Pods in ${cluster}`,
    apply: () => app.restart(cluster),
  });
  const replaceAllPods = () => ({
    name: "replace all Pods",
    async apply() {
      for (const cluster of SHARING.providers) await app.restart(cluster);
    },
  });
  const scale = (cluster = provider(), amount = pick([0, 0, 3])) => ({
    name: `scale ${cluster} to ${amount}`,
    target: `Pods ${cluster}`,
    apply: () => app.scale(cluster, amount),
    cure: () => app.scale(cluster, PODS[cluster]),
  });
  const unready = (cluster = provider(), all = pick([true, false])) => ({
    name: `make ${all ? "every" : "one"} Pod in ${cluster} unready`,
    target: `Pods ${cluster}`,
    apply: async () => app.setReady(cluster, false, all ? undefined : (await app.pods(cluster))[0]?.metadata.name),
    cure: () => app.setReady(cluster, true),
  });
  function terminate(clusters = pick([[provider()], SHARING.providers]), replaced = pick([true, false, false])) {
    const releases = [];
    return {
      name: `terminate the Pods in ${clusters}, ${replaced ? "with" : "without"} replacements`,
      target: "terminating",
      async apply() {
        if (!replaced) lab.fleet.stop("pods");
        for (const cluster of clusters)
          for (const { metadata } of await app.pods(cluster))
            releases.push(await app.terminate(cluster, metadata.name));
      },
      async cure() {
        lab.fleet.start("pods");
        for (const release of releases) await release();
      },
    };
  }

  const deleteCopies = (cluster = consumer()) => ({
    name: `delete the copies in ${cluster}`,
    target: `execution ${cluster}`,
    apply: () => app.deleteCopies(cluster),
    // Karmada restores such a copy only when it starts again.
    async cure() {
      lab.fleet.stop("execution", { cluster });
      await lab.fleet.settled();
      lab.fleet.start("execution", { cluster });
    },
  });
  const inMember = (what, change, cluster = consumer()) =>
    under(stopped("execution", cluster), {
      name: `${what} there`,
      apply: async () => (await lab.api(cluster).get("Service", namespace, calledAs)) && change(lab.api(cluster)),
    });
  const inHub = (what, spec, original) => ({
    name: `${what} on the control plane`,
    target: Object.keys(spec).join(),
    apply: () => lab.hub.patch("Service", namespace, name, { spec }),
    cure: () => lab.hub.patch("Service", namespace, name, { spec: original }),
  });
  const patching = (spec) => (api) => api.patch("Service", namespace, calledAs, { spec });
  const portWith = (fields) => ({ ports: [{ ...HTTP_PORT, ...fields }] });
  const LOCAL = { internalTrafficPolicy: "Local" };
  const changeTargetPort = () => inHub("change the target port", portWith({ targetPort: 9090 }), portWith());

  function editSharing() {
    const sharing = {
      providers: pick([[EU], [EU], [US], [EU, US]]),
      consumers: pick([[EU, US], [US, AP], [EU, AP], SHARING.consumers]),
    };
    return {
      name: `share from ${sharing.providers} to ${sharing.consumers}`,
      target: "sharing",
      apply: () => mechanism.declare(app, sharing),
      cure: () => mechanism.declare(app, SHARING),
    };
  }
  const hide = (cluster = consumer()) => ({
    name: `hide ${cluster} from Fairlead`,
    target: "hidden member",
    apply: () => relays.hide(cluster),
    cure: () => relays.reveal(cluster),
  });
  const annotate = (value) =>
    lab.hub.patch(mechanism.kind, namespace, name, { metadata: { annotations: { [ANNOTATION.sync]: value } } });
  /** This is not a fault, but it changes what the faults do, and gets Fairlead's own copies tested too. */
  const sync = () => ({
    name: "let Fairlead sync",
    target: "sync",
    mends: true,
    apply: () => annotate("true"),
    cure: () => annotate(null),
  });

  return [
    sync,
    outage,
    replacePods,
    () => under(outage(), replacePods()),
    () => under(stopped("controllers"), replaceAllPods()),
    scale,
    unready,
    terminate,
    deleteCopies,
    () => inMember("delete the Service", (api) => api.delete("Service", namespace, calledAs)),
    () => inMember("rename the port", patching(portWith({ name: "web" }))),
    () => inMember("keep traffic local", patching(LOCAL)),
    () => inHub("rename the port", portWith({ name: "web" }), portWith()),
    () => inHub("keep traffic local", LOCAL, { internalTrafficPolicy: "Cluster" }),
    changeTargetPort,
    editSharing,
    hide,
  ];
}

/** Karmada keeps the Work of a slice that was deleted while it did not collect, and the copies with it. */
export async function deleteOrphanedWorks(lab) {
  for (const work of (await lab.hub.list("Work")).filter(isSuspended)) {
    const source = manifestOf(work, "EndpointSlice")?.metadata;
    if (source && !(await lab.api(clusterOfWork(work)).get("EndpointSlice", source.namespace, source.name)))
      await lab.hub.delete("Work", work.metadata.namespace, work.metadata.name);
  }
  await lab.fleet.settled();
}
