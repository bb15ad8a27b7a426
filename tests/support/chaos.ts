import { onTestFinished } from "vitest";
import { isFairleadCopy, readyEndpoints } from "@/core/objects/slices";
import { CONTROL_PLANE } from "@/lab/lab";
import { karmadaCopy } from "@/lab/shapes/karmada";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { Store } from "@/server/fleet/store";
import { listAndWatch } from "@/server/kube/watch";
import { pause } from "@/server/timing";
import { AP, EU, US } from "./lab";
import { admit } from "./webhook";

export const NAMESPACE = "chaos";
export const PROVIDERS = [EU, US];
/** Fairlead cannot reach the last one, and delivers to it through Works. */
export const CONSUMERS = [EU, US, AP];

export async function retrying(action) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt > 600) throw error;
      await pause(100);
    }
  }
}

/**
 * Records each live address that is withdrawn from a consumer. No address is used twice, so one that is live now has
 * been live since it appeared.
 */
export function observeWithdrawals(lab, consumer, services, live, withdrawn) {
  const store = new Store();
  const held = new Map();
  const compare = () => {
    for (const { app } of services) {
      const now = new Set(
        readyEndpoints(
          store.read(consumer, "EndpointSlice", `${NAMESPACE}/${app.id.name}`).items.filter(isFairleadCopy),
        ).map(({ address }) => address),
      );
      for (const address of held.get(app) ?? [])
        if (!now.has(address) && live.has(address)) withdrawn.push(`${address} of ${app.id.name} in ${consumer}`);
      held.set(app, now);
    }
  };
  const control = new AbortController();
  onTestFinished(() => control.abort());
  const sink = {
    replace: (objects, version) => compare(store.replace(consumer, "EndpointSlice", "/", objects, version)),
    upsert: (object) => compare(store.observe(consumer, object, true)),
    remove: (object) => compare(store.observe(consumer, object, false)),
    fail() {},
  };
  void listAndWatch({
    connect: async () => lab.api(consumer).client,
    kind: "EndpointSlice",
    query: { namespace: NAMESPACE },
    sink,
    signal: control.signal,
  });
  return () => [...held.values()].flatMap((addresses) => [...addresses]).length;
}

/** Creates slices that look like Fairlead's and are not, which it must leave alone. */
export async function plantForeign(lab, { id }) {
  const dead = handWrittenSlice(id, "dead", ["10.99.0.1"]);
  dead.endpoints[0].conditions.ready = false;
  const lookalike = karmadaCopy("mcs", id, EU, { ...dead, metadata: { name: "lookalike" } });
  Object.assign(lookalike.metadata, {
    labels: { ...lookalike.metadata.labels, "app.kubernetes.io/managed-by": "fairlead" },
    annotations: { "fairlead.dev/owner": "another", "fairlead.dev/service": id.name, "fairlead.dev/provider": EU },
  });
  const objects = CONSUMERS.flatMap((cluster) => [
    [cluster, karmadaCopy("mcs", id, US, dead)],
    [cluster, lookalike],
  ]);
  for (const [cluster, object] of objects) await lab.api(cluster).put(object);
  return objects.map(([cluster, { kind, metadata }]) => [cluster, kind, metadata.name]);
}

/** Changes that make a copy differ from what was sent, and take no endpoint out of it. */
const ALTERATIONS = [
  () => [{ op: "add", path: "/metadata/labels/altered", value: "true" }],
  (endpoints) => [{ op: "add", path: "/endpoints", value: endpoints.toReversed() }],
  (endpoints) => [{ op: "add", path: "/endpoints", value: endpoints.map((each) => ({ ...each, zone: "altered" })) }],
];

/**
 * Webhooks on all that the engine writes to. They refuse one write in six, and each one whose operation is in
 * `forbidden`. Each service's copies are always altered in the same way.
 */
export async function meddle(lab, draw) {
  const meddling = { forbidden: [], refused: 0, altered: 0, mostRepeats: 0 };
  const accepted = new Map();
  const decideIn =
    (cluster) =>
    ({ operation, kind, name, object }) => {
      if (meddling.forbidden.includes(operation) || draw() % 6 === 0) {
        meddling.refused++;
        return { refusal: "Refused at random." };
      }
      if (kind !== "EndpointSlice") return undefined;
      const content = operation === "DELETE" ? operation : JSON.stringify(object.endpoints);
      const last = accepted.get(`${cluster} ${name}`);
      const repeats = last?.content === content ? last.repeats + 1 : 0;
      accepted.set(`${cluster} ${name}`, { content, repeats });
      meddling.mostRepeats = Math.max(meddling.mostRepeats, repeats);
      if (operation === "DELETE" || !object.endpoints?.length) return undefined;
      meddling.altered++;
      const service = Number(/\d+/.exec(name));
      return { patch: ALTERATIONS[service % ALTERATIONS.length](object.endpoints) };
    };
  for (const cluster of PROVIDERS) await admit(lab, cluster, NAMESPACE, decideIn(cluster));
  await admit(lab, CONTROL_PLANE, `karmada-es-${AP}`, decideIn(AP));
  return meddling;
}
