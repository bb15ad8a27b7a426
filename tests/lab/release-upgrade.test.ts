import { get } from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ensureHaproxy } from "@/lab/binaries/haproxy";
import { serveFairlead, startFairlead } from "@/lab/fairlead";
import { serveNodePort } from "@/lab/gateway";
import { freePorts } from "@/lab/processes/ports";
import { statusOf } from "@/server/expected-error";
import { objectPath } from "@/server/kube/paths";
import { watchOnce } from "@/server/kube/watch";
import { metricsAt } from "../release/metrics";
import { GATEWAY, NAMESPACE, restoreObjects } from "../release/objects";
import { lacking, RELEASES } from "../release/releases";
import { EU, useLab } from "../support/lab";

// Names and keys are spelled out here, as a constant of the source would change along with it.
const NEW_POD = "10.10.9.9";
const NEW_ADDRESS = "gateway.example.com";

const labelOf = ({ cluster, kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name} in ${cluster}`;
/** The object itself, or the one that a Work delivers. */
const contentOf = (object) => object.spec?.workload?.manifests[0] ?? object;
const isMarked = ({ metadata }) => metadata.labels?.["app.kubernetes.io/managed-by"] === "fairlead";
/** Whether Fairlead wrote the object. One that a Work has applied in a member belongs to Karmada. */
const isOurs = (object) =>
  object.kind === "MultiClusterService"
    ? Boolean(object.status?.loadBalancer?.ingress)
    : isMarked(object) && !object.metadata.labels["karmada.io/managed"];
const isDelivery = (object) => isOurs(object) && ["Service", "EndpointSlice"].includes(contentOf(object).kind);

/** What the object provides to clients, who would notice if any of it were missing for a moment. */
function servedBy(object) {
  const { endpoints = [], ports = [], spec, status, data } = contentOf(object);
  return [
    ...endpoints.filter(({ conditions }) => conditions.ready).flatMap(({ addresses }) => addresses),
    ...[...ports, ...(spec?.ports ?? [])].map(({ name, port }) => `port ${name} ${port}`),
    ...(spec?.clusterIPs ?? []),
    ...(status?.loadBalancer?.ingress?.length ? ["an ingress"] : []),
    ...Object.entries(data ?? {}).flatMap(([key, json]) =>
      (JSON.parse(json).listeners ?? []).map(({ port }) => `${key} on ${port}`),
    ),
  ];
}

describe.each(RELEASES)("on what release $version wrote", ({ json }) => {
  // The files hold Karmada's and the members' objects too, so nothing but Fairlead writes.
  const lab = useLab({ standIns: false });
  const watching = new AbortController();
  const [gaps, watches, metricsPorts] = [[], [], {}];
  let [restored, ours] = [];

  const read = ({ cluster, kind, metadata }) =>
    lab.api(cluster).client.request("GET", objectPath(kind, metadata.namespace, metadata.name));
  const named = (kind, name) => ours.find((object) => object.kind === kind && object.metadata.name === name);
  const thoseFailing = async (objects, check) => {
    const verdicts = await Promise.all(
      objects.map((object) => read(object).then(check, (error) => check(undefined, error))),
    );
    return objects.filter((_, index) => !verdicts[index]).map(labelOf);
  };

  /**
   * Records each change since the restore that deletes or duplicates one of Fairlead's objects, or makes it serve less.
   */
  async function watchForGaps(cluster, kind) {
    const { client } = lab.api(cluster);
    const { metadata: cursor } = await client.request("GET", objectPath(kind));
    const note = (type, seen) => {
      const object = { cluster, ...seen };
      const before = ours.find(({ metadata }) => metadata.uid === object.metadata.uid);
      if (!before) return type === "ADDED" && isOurs(object) && gaps.push(`${labelOf(object)} was made anew`);
      if (type === "DELETED" || object.metadata.deletionTimestamp) gaps.push(`${labelOf(object)} was deleted`);
      const lost = servedBy(before).filter((each) => !servedBy(object).includes(each));
      if (lost.length > 0) gaps.push(`${labelOf(object)} lost ${lost}`);
    };
    const { signal } = watching;
    const watch = async () => {
      while (!signal.aborted) await watchOnce(client, `${objectPath(kind)}?`, { signal }, cursor, note);
    };
    watches.push(watch().catch((error) => signal.aborted || gaps.push(`The watch failed: ${error}`)));
  }

  async function flagsFor(command) {
    [metricsPorts[command]] = await freePorts(1);
    return ["--kubeconfig", lab.kubeconfig, "--metrics-port", String(metricsPorts[command])];
  }

  beforeAll(async () => {
    await ensureHaproxy();
    restored = await restoreObjects(lab, json("objects.json"));
    ours = restored.filter(isOurs);
    for (const place of new Set(ours.map(({ cluster, kind }) => `${cluster} ${kind}`)))
      await watchForGaps(...place.split(" "));
    startFairlead(lab.processes, ["sync", "--watch", "--grace", "0", ...(await flagsFor("sync"))]);
    // With a new address, the gateway can recognise its own status only by the field manager.
    startFairlead(lab.processes, [
      "gateway",
      "--bind",
      GATEWAY.host,
      "--address",
      NEW_ADDRESS,
      ...(await flagsFor("gateway")),
    ]);
  });
  afterAll(() => watching.abort());

  test("the engine and the gateway take the same Leases", async () => {
    const leases = [named("Lease", "fairlead-sync"), named("Lease", "fairlead-gateway")];
    await expect.poll(() => thoseFailing(leases, (lease) => lease?.spec.holderIdentity)).toEqual([]);
  });

  test("the engine's copies and Services follow a change, directly and through Works", async () => {
    const deliveries = (kind) => ours.filter((object) => isDelivery(object) && contentOf(object).kind === kind);
    expect(deliveries("EndpointSlice").map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["Work", "EndpointSlice"]),
    );
    expect(deliveries("Service").map(({ kind }) => kind)).toEqual(expect.arrayContaining(["Work", "Service"]));
    for (const { cluster, kind, metadata, endpoints } of restored)
      if (cluster === EU && kind === "EndpointSlice")
        await lab.api(EU).patch(kind, NAMESPACE, metadata.name, {
          endpoints: [...endpoints, { addresses: [NEW_POD], conditions: { ready: true } }],
        });
    const spec = {
      ports: [
        { name: "http", port: 80, protocol: "TCP" },
        { name: "admin", port: 81, protocol: "TCP" },
      ],
    };
    await lab.hub.patch("Service", NAMESPACE, "cart", { spec });
    await lab.hub.patch("ServiceImport", NAMESPACE, "stock", { spec });
    await lab.hub.patch("Service", NAMESPACE, "derived-stock", { spec });
    const serves = (wanted) => (object) => object && servedBy(object).includes(wanted);
    await expect.poll(() => thoseFailing(deliveries("EndpointSlice"), serves(NEW_POD))).toEqual([]);
    await expect.poll(() => thoseFailing(deliveries("Service"), serves("port admin 81"))).toEqual([]);
    expect(gaps).toEqual([]);
  });

  test("the gateway leaves the port with its holder, and keeps its status and its reports", async () => {
    const node = await serveNodePort(lab, { namespace: NAMESPACE, name: "web" }, EU);
    onTestFinished(node.stop);
    const call = () =>
      new Promise((resolve, reject) =>
        get({ ...GATEWAY, agent: false }, (response) => resolve(response.toArray())).on("error", reject),
      );
    await expect.poll(async () => String(await call())).toBe(`${EU}-node`);
    await expect
      .poll(async () => (await read(named("MultiClusterService", "web"))).status.loadBalancer.ingress)
      .toEqual([{ hostname: NEW_ADDRESS }]);
    const reportOf = async (name) =>
      JSON.parse((await read(named("ConfigMap", "fairlead-gateway"))).data[`${NAMESPACE}_${name}`]);
    await expect
      .poll(() => reportOf("web"))
      .toMatchObject({ address: NEW_ADDRESS, listeners: [{ port: GATEWAY.port, clusters: [{ endpoints: 3 }] }] });
    expect((await reportOf("api")).refusals).toMatchObject([{ reason: "port-taken", by: `${NAMESPACE}/web` }]);
    expect(gaps).toEqual([]);
  });

  test("each command serves its metrics, with their types and labels", async () => {
    const server = await serveFairlead(lab.processes, ["--grace", "0", ...(await flagsFor("serve"))]);
    for (const [command, released] of Object.entries(json("metrics.json")))
      await expect.poll(async () => lacking(released, await metricsAt(metricsPorts[command]))).toEqual([]);
    await server.stop();
  });

  test("there was no gap, and every object has its UID", async () => {
    const uidsOf = (objects) => objects.map(({ metadata }) => metadata.uid);
    expect(uidsOf(await Promise.all(ours.map(read)))).toEqual(uidsOf(ours));
    watching.abort();
    await Promise.all(watches);
    expect(gaps).toEqual([]);
  });

  test("the engine withdraws its failure and removes all that it delivered, when asked", async () => {
    const failures = async () => Object.keys((await read(named("ConfigMap", "fairlead-sync"))).data ?? {});
    await expect.poll(failures).toEqual([`${NAMESPACE}_refused`]);
    const annotations = { "fairlead.dev/sync": null, "fairlead.dev/remove-services": "true" };
    await lab.hub.patch("ServiceImport", NAMESPACE, "stock", { metadata: { annotations } });
    for (const name of ["cart", "refused"])
      await lab.hub.patch("MultiClusterService", NAMESPACE, name, { metadata: { annotations } });
    // No agent is there to take off a Work's finalizer.
    const isGone = (object, error) => object?.metadata.deletionTimestamp || statusOf(error) === 404;
    await expect.poll(() => thoseFailing(ours.filter(isDelivery), isGone)).toEqual([]);
    await expect.poll(failures).toEqual([]);
  });
});
