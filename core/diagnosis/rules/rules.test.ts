import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { objectRows } from "@/core/report/objects";
import { apiEnablements } from "@/lab/shapes/cluster";
import { binding } from "@/lab/shapes/karmada";
import { HTTP_PORT, handWrittenSlice, podStatus } from "@/lab/shapes/kubernetes";
import { ago, causesOf, ID, isCopy, isWork, scene } from "@/tests/support/scene";
import {
  bindingOf,
  named,
  overridden,
  overriding,
  podless,
  policy,
  refuse,
  selecting,
  set,
  suspending,
  uncarried,
  unsent,
} from "@/tests/support/scene-edits";
import { synced } from "@/tests/support/scene-sync";
import { tested } from "@/tests/support/scene-traffic";
import { CATALOGUE } from "../../findings/catalogue";
import { findingsDocument } from "../../findings/catalogue/document";

const mcs = (spec, options) => scene(options).edit(HUB, "MultiClusterService", set("spec", spec));
function withDrainOf(name, options) {
  const record = JSON.stringify({ version: 1, clusters: [{ name, by: "on-call", at: ago(60) }] });
  return scene(options).edit(
    HUB,
    "MultiClusterService",
    set("metadata", { annotations: { "fairlead.dev/drained": record } }),
  );
}
const cluster = (name, field, values, base = scene()) => base.edit(HUB, "Cluster", set(field, values), named(name));
const imported = (options) => scene({ mechanism: "import", ...options });
const withImport = (spec) => imported().edit(HUB, "ServiceImport", set("spec", spec));
const networkPolicy = (where, spec) =>
  scene().add(where, { kind: "NetworkPolicy", metadata: { ...ID, name: "wall" }, spec: { podSelector: {}, ...spec } });
const balancer = (ingress) =>
  scene({ gate: false, consumers: [] }).edit(HUB, "MultiClusterService", (object) =>
    Object.assign(object, { spec: { ...object.spec, types: ["LoadBalancer"] }, status: { loadBalancer: { ingress } } }),
  );
const listener = (up) => ({
  port: 80,
  clusters: [{ cluster: "a", kind: "node-port", endpoints: 2, up, total: 1, addresses: [] }],
});
const served = (refusals = [], listeners = [listener(1)], secondsAgo = 1) =>
  balancer([{ ip: "192.0.2.1" }])
    .optIn()
    .lease("fairlead-gateway", secondsAgo)
    .add(HUB, {
      kind: "ConfigMap",
      metadata: { name: "fairlead-gateway", namespace: "karmada-system" },
      data: { shop_cart: JSON.stringify({ address: "192.0.2.1", listeners, refusals }) },
    });
const refused = (refusal) => [refusal.cluster, () => served([refusal]), () => served()];
const byHand = (names) => {
  const base = scene({ pods: {}, providers: ["a", "c"], spec: { selector: undefined }, gate: true });
  for (const each of [HUB, "a", "b", "c"])
    base.remove(
      each,
      each === HUB ? "Work" : "EndpointSlice",
      each === HUB ? (work) => work.spec.workload.manifests[0].kind === "EndpointSlice" : undefined,
    );
  return base
    .add("a", handWrittenSlice(ID, names[0], ["10.10.9.1"]))
    .add("c", handWrittenSlice(ID, names[1], ["10.14.9.1"]))
    .carry();
};
const hostnames = (nameOf) => {
  const base = scene({ pods: { a: 1, c: 1 }, spec: { clusterIP: "None" } });
  for (const each of ["a", "c"])
    base.edit(each, "EndpointSlice", (slice) => {
      slice.endpoints[0].hostname = nameOf(each);
    });
  return base.carry();
};
const echo = (manager) => {
  const slice = handWrittenSlice(ID, "mirror", ["10.10.0.1"]);
  slice.metadata.labels["endpointslice.kubernetes.io/managed-by"] = manager;
  return slice;
};
const failures = (key, cause) =>
  scene()
    .lease("fairlead-sync", 1)
    .add(HUB, {
      kind: "ConfigMap",
      metadata: { name: "fairlead-sync", namespace: "karmada-system" },
      data: { [key]: JSON.stringify([{ cluster: "b", reason: "quota", cause, since: ago(5) }]) },
    });
const covered = () => synced(scene({ gate: false })).lease("fairlead-sync", 1);
const lacking = (kinds) => ({
  apiEnablements: apiEnablements(
    ["Service", "EndpointSlice", "ServiceExport", "ServiceImport"].filter((kind) => !kinds.includes(kind)),
  ),
});
const withHints = (zoneOf) => {
  const base = scene({ pods: { a: 1, b: 1 } }).edit(
    "b",
    "Node",
    set("metadata", { labels: { "topology.kubernetes.io/zone": "b" } }),
  );
  for (const each of ["a", "b"])
    base.edit(each, "EndpointSlice", ({ endpoints }) => {
      endpoints[0].hints = zoneOf(each) && { forZones: [{ name: zoneOf(each) }] };
    });
  return base.carry();
};
const importNamed = (length) => imported({ id: { ...ID, name: "n".repeat(length) } });

/** For each code: the cluster that it names, a scene in which it fires, and one in which it nearly does. */
const CASES = {
  "service-not-found": [undefined, () => scene().remove(HUB, "Service"), () => scene().hide(HUB, ["Service"])],
  "cluster-not-found": [
    "B",
    () => mcs({ consumerClusters: [{ name: "b" }, { name: "B" }] }),
    () => mcs({ consumerClusters: [{ name: "b" }, { name: "B" }] }).hide(HUB, ["Cluster"]),
  ],
  "deprecated-fields-ignored": [
    undefined,
    () => mcs({ range: { clusterNames: ["a"] } }),
    () => mcs({ range: {}, serviceProvisionClusters: [] }),
  ],
  "ports-not-filtered": [undefined, () => mcs({ ports: [{ port: 443 }] }), () => mcs({ ports: [{ port: 80 }] })],
  "controller-not-running": [
    undefined,
    () => scene({ gate: false }),
    () => scene().lease("karmada-controller-manager", 600),
  ],
  "load-balancer-unserved": [undefined, () => balancer([]), () => balancer([{ ip: "192.0.2.1" }])],
  "type-missing": [undefined, () => uncarried(mcs({ types: [] })), () => mcs({ types: ["CrossCluster"] })],
  "types-conflict": [
    undefined,
    () =>
      balancer([{ ip: "192.0.2.1" }]).edit(
        HUB,
        "MultiClusterService",
        set("spec", { types: ["CrossCluster", "LoadBalancer"] }),
      ),
    () => balancer([{ ip: "192.0.2.1" }]),
  ],
  "deletion-stuck": [
    undefined,
    () => scene().edit(HUB, "MultiClusterService", set("metadata", { deletionTimestamp: ago(60) })),
    () => scene().edit(HUB, "Service", set("metadata", { deletionTimestamp: ago(60) })),
  ],
  "policy-overridden": [
    undefined,
    () => scene().add(HUB, policy("PropagationPolicy", "all", { resourceSelectors: [selecting("Service")] })),
    () =>
      scene().add(
        HUB,
        policy("PropagationPolicy", "all", {
          resourceSelectors: [
            selecting("Service", { name: "other" }),
            { apiVersion: "serving.knative.dev/v1", kind: "Service" },
          ],
        }),
      ),
  ],
  "cluster-not-ready": [
    "a",
    () => cluster("a", "status", { conditions: [{ type: "Ready", status: "Unknown" }] }).hide("a"),
    () => cluster("c", "status", { conditions: [] }),
  ],
  "cluster-unreadable": [
    "b",
    () => scene().hide("b", ["EndpointSlice"]),
    () => scene().hide("c").hide("b", ["Pod", "Node", "NetworkPolicy"]),
  ],
  "endpointslice-api-missing": [
    "b",
    () => cluster("b", "status", lacking(["EndpointSlice"])).hide("b"),
    () =>
      cluster("b", "status", {
        ...lacking(["EndpointSlice"]),
        conditions: [
          { type: "Ready", status: "True" },
          { type: "CompleteAPIEnablements", status: "False" },
        ],
      }).hide("b"),
  ],
  "namespace-missing": [
    "b",
    () => scene().remove("b", "Namespace").remove("b", "Service").remove("b", "EndpointSlice"),
    () => scene().edit(HUB, "Work", refuse('namespaces "shop" not found'), isWork("b")),
  ],
  "workload-not-placed": ["c", () => scene({ providers: ["a", "c"] }), () => scene({ pods: { a: 2, c: 1 } })],
  "selector-matches-nothing": [
    "a",
    () =>
      scene({ spec: { selector: { app: "basket" } } })
        .edit("a", "EndpointSlice", (slice) => {
          slice.endpoints = null;
        })
        .carry(),
    () =>
      scene({ providers: ["a", "c"] }).add("c", {
        kind: "Pod",
        metadata: { ...ID, name: "other-1", labels: { app: "other" } },
        status: podStatus("10.14.0.9", true),
      }),
  ],
  "pods-terminating": [
    "a",
    () => scene().setPods("a", 2, { terminating: true }).carry(),
    () =>
      scene()
        .edit("a", "EndpointSlice", (slice) => {
          slice.endpoints[0].conditions = { ready: false, serving: true, terminating: true };
        })
        .carry(),
  ],
  "pods-not-ready": [
    "a",
    () => scene().setPods("a", 2, { ready: false }).carry(),
    () =>
      scene()
        .edit("a", "EndpointSlice", (slice) => {
          slice.endpoints[0].conditions = { ready: false, terminating: true };
        })
        .carry(),
  ],
  "no-ready-endpoints": [
    undefined,
    () => scene({ pods: {}, providers: ["a"], spec: { selector: undefined } }),
    () =>
      scene({
        pods: {},
        providers: ["a"],
        spec: { selector: undefined, type: "ExternalName", externalName: "example.com" },
      }),
  ],
  "provider-drained": ["c", () => withDrainOf("c"), () => withDrainOf("a")],
  "drain-pending": [
    "c",
    () =>
      withDrainOf("c", { pods: { a: 2, c: 1 } }).edit(
        HUB,
        "MultiClusterService",
        set("spec", { providerClusters: [{ name: "a" }] }),
      ),
    () => withDrainOf("c"),
  ],
  "drain-undone": ["a", () => withDrainOf("a"), () => withDrainOf("c")],
  "drain-record-invalid": [undefined, () => withDrainOf(undefined), () => withDrainOf("c")],
  "backends-not-shared": ["b", () => scene().setPods("b", 1), () => scene().setPods("b", 1, { ready: false })],
  "target-port-unresolved": [
    "a",
    () =>
      scene({ spec: { ports: [{ ...HTTP_PORT, targetPort: "web" }] } })
        .edit("a", "EndpointSlice", (slice) => {
          slice.ports = null;
        })
        .carry(),
    () => scene({ spec: { ports: [{ ...HTTP_PORT, targetPort: "http" }] } }),
  ],
  "target-port-undeclared": [
    "a",
    () => scene({ spec: { ports: [{ ...HTTP_PORT, targetPort: 9090 }] } }),
    () =>
      scene({ spec: { ports: [{ ...HTTP_PORT, targetPort: 9090 }] } }).edit(
        "a",
        "Pod",
        set("spec", { containers: [{ name: "app" }, { name: "istio-proxy", ports: [{ containerPort: 15090 }] }] }),
      ),
  ],
  "service-not-scheduled": [
    "b",
    () =>
      cluster("b", "spec", { taints: [{ key: "maintenance", effect: "NoSchedule" }] }).unplace("Service", "cart", "b"),
    () => cluster("b", "spec", { taints: [{ key: "maintenance", effect: "NoSchedule" }] }),
  ],
  "service-not-applied": [
    "b",
    () => scene().remove("b", "Service").edit(HUB, "Work", refuse("port is already allocated"), isWork("b", "Service")),
    () => scene().hide("b", ["Service"]),
  ],
  "slices-not-collected": ["a", () => uncarried(scene()), () => scene().remove(HUB, "Work", isWork("a"))],
  "slices-not-dispatched": [
    "b",
    () => scene().remove(HUB, "Work", isWork("b")).remove("b", "EndpointSlice"),
    () => scene().remove("b", "EndpointSlice").hide(HUB, ["Work"]),
  ],
  "slice-not-applied": [
    "b",
    () => scene().remove("b", "EndpointSlice").edit(HUB, "Work", refuse("already exists"), isWork("b")),
    () => scene().edit(HUB, "Work", refuse("already exists"), isWork("b")),
  ],
  "slice-missing": [
    "b",
    () => scene().remove("b", "EndpointSlice"),
    () => scene({ providers: ["a", "c"] }).remove("b", "EndpointSlice", named("c-cart-cx")),
  ],
  "slices-stale": [
    "a",
    () => scene().setPods("a", 1),
    () =>
      scene().edit("a", "EndpointSlice", (slice) => {
        slice.endpoints.reverse().push({ addresses: ["10.10.0.9"], conditions: { ready: false } });
      }),
  ],
  "slice-name-collision": ["b", () => byHand(["db", "db"]), () => byHand(["db-a", "db-c"])],
  "orphaned-objects": [
    undefined,
    () =>
      scene({ consumers: ["b", "c"] }).edit(
        HUB,
        "MultiClusterService",
        set("spec", { consumerClusters: [{ name: "b" }] }),
      ),
    () => scene().hide(HUB, ["MultiClusterService"]),
  ],
  "port-name-mismatch": [
    "b",
    () => imported().edit("b", "Service", set("spec", { ports: [{ name: "http", port: 80, protocol: "UDP" }] })),
    () => imported().edit("b", "Service", set("spec", { ports: [{ name: "http", port: 8443 }] })),
  ],
  "traffic-policy-local": [
    "b",
    () => scene({ spec: { internalTrafficPolicy: "Local" } }),
    () => scene({ spec: { externalTrafficPolicy: "Local", type: "NodePort" } }),
  ],
  "ip-family-mismatch": [
    "b",
    () => scene().edit("b", "Service", set("spec", { ipFamilies: ["IPv6"] })),
    () => scene().edit("b", "Service", set("spec", { ipFamilies: ["IPv6", "IPv4"] })),
  ],
  "address-overlap": [
    "b",
    () =>
      scene()
        .edit("b", "Node", set("spec", { podCIDR: "10.10.128.0/17" }))
        .dnsAt("b", "10.10.200.1"),
    () =>
      scene()
        .edit("b", "Node", set("spec", { podCIDR: "10.11.0.0/16" }))
        .add("b", {
          kind: "Pod",
          metadata: { ...ID, name: "job" },
          status: { phase: "Succeeded", podIP: "10.10.0.1" },
        }),
  ],
  "network-policy-blocks": [
    "a",
    () => networkPolicy("a", { ingress: [{ from: [{ ipBlock: { cidr: "10.0.0.0/8", except: ["10.12.0.0/16"] } }] }] }),
    () => networkPolicy("a", { ingress: [{ from: [{ ipBlock: { cidr: "10.0.0.0/8" } }], ports: [{ port: "http" }] }] }),
  ],
  "duplicate-endpoints": [
    "b",
    () =>
      scene({ pods: { a: 2, c: 1 } })
        .add("c", echo("mirror.example.com"))
        .carry(),
    () =>
      scene()
        .add("a", handWrittenSlice(ID, "moving", ["10.10.0.1"]))
        .carry(),
  ],
  "hostname-collision": ["b", () => hostnames(() => "db-0"), () => hostnames((each) => `db-${each}`)],
  "crd-missing": [
    "b",
    () =>
      cluster("b", "status", lacking(["ServiceImport"]), imported())
        .unplace("ServiceImport", "cart", "b")
        .remove("b", "EndpointSlice"),
    () => cluster("b", "status", lacking(["ServiceExport"]), imported()),
  ],
  "export-not-propagated": [
    undefined,
    () =>
      uncarried(imported())
        .unplace("ServiceExport", "cart", "a")
        .remove(HUB, "ResourceBinding", bindingOf("ServiceExport")),
    () => imported().remove(HUB, "ServiceExport"),
  ],
  "import-not-propagated": [
    undefined,
    () => imported({ consumers: [] }).remove(HUB, "ResourceBinding", bindingOf("ServiceImport")),
    () => imported({ consumers: [] }).hide(HUB, ["ResourceBinding"]),
  ],
  "import-missing": [
    undefined,
    () => imported({ consumers: [] }).remove(HUB, "ServiceImport"),
    () => imported().hide(HUB, ["ServiceImport"]),
  ],
  "import-ips-ignored": [undefined, () => withImport({ ips: ["10.0.0.1"] }), () => withImport({ ips: [] })],
  "headless-import-ignored": [
    undefined,
    () => withImport({ type: "Headless" }).unplace("Service", "derived-cart", "b"),
    () => withImport({ type: "Headless" }),
  ],
  "derived-service-not-delivered": [
    "b",
    () =>
      imported().unplace("Service", "derived-cart", "b").remove("b", "EndpointSlice").remove(HUB, "Work", isWork("b")),
    () => imported().hide("b"),
  ],
  "engine-not-running": [
    undefined,
    () => scene().optIn().lease("fairlead-sync", 60),
    () => scene().optIn().lease("fairlead-sync", 10),
  ],
  "sync-failing": ["b", () => failures("shop_cart"), () => failures("shop_other")],
  "sync-altered": ["b", () => failures("shop_cart", "altered"), () => failures("shop_other", "altered")],
  "sync-owner-differs": [
    "b",
    () => covered().edit(HUB, "Namespace", set("metadata", { uid: "restored" })),
    () => covered(),
  ],
  "gateway-not-running": [undefined, () => served([], undefined, 60), () => served()],
  "gateway-port-taken": refused({ reason: "port-taken", port: 81 }),
  "gateway-port-out-of-range": refused({ reason: "port-out-of-range", port: 81, range: "80-80" }),
  "gateway-protocol-unsupported": refused({ reason: "protocol", port: 53, protocol: "UDP" }),
  "gateway-port-unknown": refused({ reason: "port-unknown", port: 81 }),
  "gateway-no-backend": refused({ reason: "no-backend", cluster: "a", serviceType: "ClusterIP" }),
  "gateway-failing": refused({ reason: "failed", message: "no" }),
  "gateway-yields": refused({ reason: "other-provider" }),
  "namespace-terminating": [
    "b",
    () =>
      scene()
        .edit("b", "Namespace", set("status", { phase: "Terminating" }))
        .remove("b", "Service")
        .remove("b", "EndpointSlice"),
    () => scene().edit(HUB, "Work", refuse("in namespace shop because it is being terminated"), isWork("b")),
  ],
  "pods-not-created": [
    "a",
    () => podless(scene(), "a"),
    () => podless(scene(), "a", { applied: true, health: "Unhealthy", status: { replicas: 2 } }).hide("a", ["Pod"]),
  ],
  "workload-not-applied": [
    "a",
    () => podless(scene(), "a", { appliedMessage: "denied", health: "Unknown" }),
    () => podless(scene(), "a", {}),
  ],
  "provider-without-pods": [
    "c",
    () => scene({ providers: ["a", "c"] }).hide(HUB, ["ResourceBinding"]),
    () => scene({ providers: ["a", "c"] }).hide(HUB, ["Deployment"]),
  ],
  "endpoints-not-delivered": [
    "b",
    () => scene().remove("b", "EndpointSlice").hide(HUB, ["Work"]),
    () => scene().hide(HUB, ["Work"]),
  ],
  "service-overridden": [
    "b",
    () => overridden(scene(), "b", "/spec/internalTrafficPolicy", { internalTrafficPolicy: "Local" }),
    () => overridden(scene(), "b", "/spec/selector/app", { selector: { app: "other" } }),
  ],
  "override-failed": [
    "b",
    () => unsent(scene(), "b").add(HUB, overriding("/spec/replicas", { clusterNames: ["b"] })),
    () => unsent(scene(), "b").add(HUB, overriding("/spec/replicas", { clusterNames: ["c"] })),
  ],
  "dispatch-suspended": [
    "b",
    () => suspending(scene(), "Service", { dispatching: true }).remove("b", "Service"),
    () => suspending(scene(), "Service", { dispatching: true }),
  ],
  "headless-mismatch": [
    "b",
    () => scene().edit("b", "Service", set("spec", { clusterIP: "None" })),
    () => scene({ spec: { clusterIP: "None" } }),
  ],
  "slice-unusable": [
    "b",
    () =>
      scene()
        .edit("a", "EndpointSlice", (slice) => Object.assign(slice, { addressType: "FQDN" }))
        .carry(),
    () =>
      scene()
        .edit("a", "EndpointSlice", ({ ports }) => ports.push({ name: "unused" }))
        .carry(),
  ],
  "topology-keeps-local": [
    "b",
    () => withHints((each) => each),
    () => withHints((each) => (each === "b" ? each : undefined)),
  ],
  "derived-name-too-long": [undefined, () => uncarried(importNamed(56)), () => importNamed(55)],
  "import-port-missing": [
    undefined,
    () => imported({ spec: { ports: [HTTP_PORT, { ...HTTP_PORT, name: "grpc", port: 90 }] } }),
    () => imported(),
  ],
  "traffic-test-failed": ["b", () => tested(scene(), { a: "timeout" }), () => tested(scene())],
  "gateway-backends-down": ["a", () => served([], [listener(0)]), () => served()],
};

describe.each(Object.entries(CASES))("%s", (code, [blamed, fires, nearly]) => {
  test("fires, as the only cause", () => {
    const diagnosis = fires().diagnose();
    expect(diagnosis.findings.filter((finding) => finding.code === code)).toMatchObject([{ rootCause: true }]);
    if (CATALOGUE[code].severity !== "info") expect(causesOf(diagnosis)).toEqual([blamed ? `${code}@${blamed}` : code]);
  });

  test("says what, where and how to see it", () => {
    const finding = fires()
      .report()
      .findings.find((each) => each.code === code);
    expect(`${finding.summary} ${finding.fix}`).not.toMatch(/undefined|null|NaN|@hub| {2}| \./);
    expect(finding.command).toMatch(
      new RegExp(`^kubectl --context ${finding.evidence.cluster} .*get [a-z]+.* -o yaml$`),
    );
  });

  test("nearly fires", () => {
    expect(
      nearly()
        .diagnose()
        .findings.map((finding) => finding.code),
    ).not.toContain(code);
  });
});

test("a gateway's service is broken once no backend is up, and names no service of another namespace", () => {
  expect([served().report(), served([], [listener(0)]).report()]).toMatchObject([
    { health: "healthy", verdict: { headline: "The load balancer answers at 192.0.2.1:80." } },
    { health: "broken" },
  ]);
  const summaryOf = (by) => served([{ reason: "port-taken", port: 81, by }]).report().findings[0].summary;
  expect([summaryOf("shop/other"), summaryOf("bank/vault")]).toEqual([
    "Port 81 of the gateway is taken by shop/other.",
    "Port 81 of the gateway is taken by a service of another namespace.",
  ]);
});

test("every code of the catalogue has a case", () => {
  // No rule raises `internal-error`, which has tests of its own.
  expect([...Object.keys(CASES), "internal-error"].sort()).toEqual(Object.keys(CATALOGUE).sort());
});

test("docs/findings.md is what `npm run docs` writes", () => {
  expect(readFileSync("docs/findings.md", "utf8")).toBe(findingsDocument());
});

describe("rules with a second way to fire", () => {
  test("an egress policy over the whole namespace names the consumer", () => {
    const egress = (to) => causesOf(networkPolicy("b", { policyTypes: ["Egress"], egress: [{ to }] }).diagnose());
    expect(egress([{ podSelector: {} }])).toEqual(["network-policy-blocks@b"]);
    expect(egress([{ ipBlock: { cidr: "10.10.0.0/16" } }])).toEqual([]);
  });

  test("a copy that differs from its Work names the consumer", () => {
    expect(
      causesOf(
        scene()
          .edit("b", "EndpointSlice", (slice) => slice.endpoints.pop(), isCopy)
          .diagnose(),
      ),
    ).toEqual(["slices-stale@b"]);
  });

  test("a copy of ours that nothing follows is stale, even where Karmada's is right", () => {
    const abandoned = synced(scene().remove("b", "EndpointSlice")).edit(
      HUB,
      "MultiClusterService",
      set("metadata", { annotations: {} }),
    );
    expect(causesOf(abandoned.setPods("a", 1).carry().diagnose())).toEqual(["slices-stale@b"]);
  });

  test("a binding's ready replicas show that a provider out of sight is not collected", () => {
    const reporting = (readyReplicas) =>
      uncarried(scene())
        .hide("a")
        .add(HUB, {
          ...binding("Deployment", ID, ["a"]),
          status: { aggregatedStatus: [{ clusterName: "a", status: { readyReplicas } }] },
        });
    expect(causesOf(reporting(2).diagnose())).toEqual(["cluster-unreadable@a", "slices-not-collected@a"]);
    expect(causesOf(reporting(0).diagnose())).toEqual(["cluster-unreadable@a"]);
  });

  test("another system's slice is labelled, counted once, and lowers no health", () => {
    const mirrored = scene().add("b", echo("lighthouse-agent.submariner.io"));
    const { health, consumers } = mirrored.report();
    const objects = objectRows(mirrored.diagnose());
    expect({ health, usable: consumers[0].usable }).toEqual({ health: "healthy", usable: 2 });
    expect(String(objects.find(({ name }) => name === "mirror").role)).toBe(
      "Managed by lighthouse-agent.submariner.io",
    );
  });
});
