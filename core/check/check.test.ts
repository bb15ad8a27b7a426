import { describe, expect, test } from "vitest";
import { apiEnablements } from "@/lab/shapes/cluster";
import { targets } from "@/lab/shapes/karmada";
import { preflightContext } from "@/server/change/preflight-context";
import {
  deployment,
  importSet,
  mcs,
  policy,
  service,
  serviceExport,
  serviceImport,
  yamlOf,
} from "@/tests/support/manifests";
import { NOW, scene } from "@/tests/support/scene";
import { legacyCrd, named } from "@/tests/support/scene-edits";
import { HUB } from "../fleet/reader";
import { readDocuments } from "../manifests/documents";
import { checkManifests } from "./check";
import { manifestsIn } from "./manifest";

/** Each finding, with the text of the line that it points at. */
function findingsOf(given, base) {
  const texts = Object.entries(Array.isArray(given) || typeof given === "string" ? { "a.yaml": given } : given).map(
    ([file, content]) => [file, typeof content === "string" ? content : yamlOf(content)],
  );
  const files = texts.map(([file, text]) => ({ file, ...readDocuments(text) }));
  const fleet = base?.fleet();
  const over = fleet && { fleet, context: preflightContext(fleet, {}), now: NOW };
  return checkManifests(files, manifestsIn(files).manifests, over).findings.map((finding) => {
    const text = Object.fromEntries(texts)[finding.file].split("\n")[finding.line - 1].trim();
    return { ...finding, place: `${texts.length > 1 ? `${finding.file} ` : ""}| ${text}` };
  });
}

const check = (given, base) =>
  findingsOf(given, base).map(({ severity, code, place }) => `${severity} ${code} ${place}`);

const POLICY = policy("Deployment", ["a"]);
const app = (parts) =>
  Object.values({ service: service(), deployment: deployment(), policy: POLICY, mcs: mcs(), ...parts }).filter(Boolean);
const ports = (targetPort) => ({ ports: [{ name: "http", port: 80, targetPort }] });
const NO_NAMESPACE = { namespace: undefined };
const TOP = "| apiVersion: multicluster.x-k8s.io/v1alpha1";

describe("the files alone", () => {
  test.each([
    ["a MultiClusterService", app()],
    ["an import", importSet()],
    ["a named target port", app({ service: service(ports("web")) })],
    [
      "a namespace on only some objects",
      app({ service: service({}, NO_NAMESPACE), deployment: deployment({}, NO_NAMESPACE) }),
    ],
    [
      "a headless import that is synced",
      importSet({
        serviceImport: serviceImport({ type: "Headless" }, { annotations: { "fairlead.dev/sync": "true" } }),
      }),
    ],
    ["an import for a hub without Karmada", [serviceImport({}, { annotations: { "fairlead.dev/consumers": "b" } })]],
    [
      "one policy for every kind",
      importSet({
        servicePolicy: null,
        importPolicy: null,
        exportPolicy: policy(
          "Service",
          {},
          { resourceSelectors: importSet().map(({ apiVersion, kind }) => ({ apiVersion, kind })) },
        ),
      }),
    ],
    ["a fault in a Service that is not shared", [...app(), service({ selectr: {} }, { name: "other" })]],
    [
      "kinds of the same name in other groups",
      [
        ...app(),
        { ...mcs({ template: {} }), apiVersion: "networking.gke.io/v1" },
        { ...service({ ports: 1 }), apiVersion: "serving.knative.dev/v1" },
      ],
    ],
    [
      "anchors, nulls and a key that another kind repeats",
      `${yamlOf(app()).replace("selector:\n    app", "sessionAffinity:\n  selector: &labels\n    app").replace("matchLabels:\n      app: cart", "matchLabels: {}")}---\nkind: ConfigMap\ndata: {a: &x b, a: *x}\n`,
    ],
    [
      "another's workload",
      app({
        deployment: deployment({ labels: { app: "db" } }, { name: "db" }),
        other: service({ selector: { app: "db" } }, { name: "db" }),
      }),
    ],
  ])("prove nothing against %s", (_, files) => {
    expect(check(files)).toEqual([]);
  });

  test.each([
    [
      "names that differ",
      app({ service: service({}, { name: "cart-svc" }) }),
      ["error service-not-found | name: cart"],
    ],
    [
      "an unlike Service beside it",
      [service({ selector: { app: "x" } }, { name: "web" }), mcs()],
      ["warning service-not-found | name: cart"],
    ],
    ["another namespace", [service({}, { namespace: "test" }), mcs()], ["error service-not-found | namespace: shop"]],
    [
      "a misspelled kind",
      [{ ...mcs(), kind: "MulticlusterService" }],
      ["error manifest-invalid | kind: MulticlusterService"],
    ],
    [
      "a misspelled group",
      [{ ...mcs(), apiVersion: "network.karmada.io/v1alpha1" }],
      ["error manifest-invalid | apiVersion: network.karmada.io/v1alpha1"],
    ],
    ["no Service at all", [mcs()], ["info service-not-found | name: cart"]],
    ["two types", app({ mcs: mcs({ types: ["CrossCluster", "LoadBalancer"] }) }), ["error types-conflict | types:"]],
    ["no type", app({ mcs: mcs({ types: [] }) }), ["error type-missing | types: []"]],
    ["a misspelled type", app({ mcs: mcs({ types: ["crosscluster"] }) }), ["error manifest-invalid | types:"]],
    [
      "a wrong version",
      app({ mcs: { ...mcs(), apiVersion: "networking.karmada.io/v1" } }),
      ["error manifest-invalid | apiVersion: networking.karmada.io/v1"],
    ],
    ["bare names in a list", app({ mcs: mcs({ consumerClusters: ["b"] }) }), ["error manifest-invalid | - b"]],
    [
      "old fields",
      app({ mcs: mcs({ range: { clusterNames: ["a"] } }) }),
      ["warning deprecated-fields-ignored | range:"],
    ],
    [
      "a list outside spec",
      app({ mcs: { ...mcs(), consumerClusters: [] } }),
      ["error unknown-field | consumerClusters: []"],
    ],
    [
      "a misspelled field of the Service",
      app({ service: service({ ports: [{ port: 8080, targetport: 1 }] }) }),
      ["error unknown-field | targetport: 1"],
    ],
    [
      "a list that is set twice",
      `${yamlOf(app())}  providerClusters: []\n`,
      ["error repeated-field | providerClusters: []"],
    ],
    [
      "no separator",
      yamlOf([service(), mcs()], ""),
      ["error separator-missing | apiVersion: networking.karmada.io/v1alpha1"],
    ],
    ["a prompt", `$ cat a.yaml\n${yamlOf(app())}`, ["info stray-text | $ cat a.yaml"]],
    [
      "a port that is not listed",
      app({ mcs: mcs({ ports: [{ port: 81 }] }) }),
      ["warning ports-not-filtered | ports:"],
    ],
    [
      "a local traffic policy",
      app({ service: service({ internalTrafficPolicy: "Local" }) }),
      ["error traffic-policy-local | internalTrafficPolicy: Local"],
    ],
    [
      "a selector that fits nothing",
      app({ service: service({ selector: { app: "kart" } }) }),
      ["error selector-matches-nothing | selector:"],
    ],
    [
      "the same with a DaemonSet",
      app({ deployment: { ...deployment({ labels: { name: "cart" } }), kind: "DaemonSet" } }),
      ["error selector-matches-nothing | selector:"],
    ],
    [
      "the same beside a chart's test Pod",
      app({
        deployment: deployment({ labels: { app: "kart" } }),
        test: {
          ...deployment().spec.template,
          kind: "Pod",
          metadata: { name: "test", labels: { app: "cart" }, annotations: { "helm.sh/hook": "test" } },
        },
      }),
      ["error selector-matches-nothing | selector:"],
    ],
    [
      "a port name that no container has",
      app({ service: service(ports("http")) }),
      ["error target-port-unresolved | targetPort: http"],
    ],
    [
      "a port that no container declares",
      app({ service: service(ports(9090)) }),
      ["warning target-port-undeclared | targetPort: 9090"],
    ],
    ["a workload with no policy", app({ policy: null }), ["info workload-not-placed | apiVersion: apps/v1"]],
    [
      "a workload that is placed elsewhere",
      app({ policy: policy("Deployment", ["c"]) }),
      ["error workload-not-placed | placement:"],
    ],
    [
      "an unnamed port in the import",
      importSet({ serviceImport: serviceImport({ ports: [{ port: 80 }] }) }),
      ["error port-name-mismatch | - port: 80"],
    ],
    [
      "another protocol in the import",
      importSet({ serviceImport: serviceImport({ ports: [{ protocol: "UDP", name: "http", port: 80 }] }) }),
      ["error port-name-mismatch | - protocol: UDP"],
    ],
    [
      "another number in the import",
      importSet({ serviceImport: serviceImport({ ports: [{ name: "http", port: 8080 }] }) }),
      ["info import-port-missing | port: 8080"],
    ],
    [
      "spec.ips",
      importSet({ serviceImport: serviceImport({ ips: ["192.0.2.1"] }) }),
      ["warning import-ips-ignored | ips:"],
    ],
    [
      "a headless import",
      importSet({ serviceImport: serviceImport({ type: "Headless" }) }),
      ["error headless-import-ignored | type: Headless"],
    ],
    ["no policy for the export", importSet({ exportPolicy: null }), [`error export-not-propagated ${TOP}`]],
    ["no policy for the import", importSet({ importPolicy: null }), [`error import-not-propagated ${TOP}`]],
    ["no policy for the Service", importSet({ servicePolicy: null }), ["error service-not-scheduled | apiVersion: v1"]],
    [
      "a Service that is placed elsewhere",
      importSet({ servicePolicy: policy("Service", ["c"]) }),
      ["error service-not-scheduled | placement:"],
    ],
    [
      "a misspelled placement",
      importSet({ importPolicy: policy("ServiceImport", { clusterAffinity: { clusterName: ["b"] } }) }),
      ["error unknown-field | clusterName:"],
    ],
    [
      "an import of another name",
      importSet({
        serviceImport: serviceImport({}, { name: "cart-import" }),
        importPolicy: policy("ServiceImport", ["b"], { name: "cart-import" }),
      }),
      ["info import-missing | name: cart", "error export-not-propagated | name: cart-import"],
    ],
  ])("show %s", (_, files, expected) => {
    expect(check(files)).toEqual(expected);
  });

  test("pair each copy of a service with the objects nearest to it", () => {
    const named = (name) => ({ ports: [{ name, port: 80 }] });
    const [exported, ...rest] = importSet({ serviceImport: null });
    expect(
      check({
        "base/all.yaml": rest,
        "prod/import.yaml": [serviceImport(named("http"))],
        "prod/service.yaml": [exported],
        "test/import.yaml": [serviceImport(named("http"))],
        "test/service.yaml": [service(named("web"))],
      }),
    ).toEqual(["error port-name-mismatch test/import.yaml | - name: http"]);
  });
});

describe("laid over a fleet", () => {
  const renamed = (name, namespace) => [
    service({ selector: { app: name } }, { name, namespace }),
    deployment({ labels: { app: name } }, { name, namespace }),
    policy("Deployment", ["a"], { name, namespace }),
  ];
  const newImport = (name) => [
    ...renamed(name, "shop"),
    serviceExport({ name }),
    serviceImport({}, { name }),
    ...["Service", "ServiceExport"].map((kind) => policy(kind, ["a"], { name })),
    policy("ServiceImport", ["b"], { name }),
  ];
  const lackingCrd = () =>
    scene().edit(
      HUB,
      "Cluster",
      ({ status }) => Object.assign(status, { apiEnablements: apiEnablements(["Service", "EndpointSlice"]) }),
      named("b"),
    );
  const crdPolicy = {
    ...policy("CustomResourceDefinition", {}, { name: "serviceimports.multicluster.x-k8s.io" }),
    kind: "ClusterPropagationPolicy",
  };

  test.each([
    ["the service as it is", scene, [mcs()], []],
    [
      "a new application in a new namespace",
      scene,
      [...renamed("till", "new"), mcs({}, { name: "till", namespace: "new" })],
      [],
    ],
    ["a new import", scene, newImport("till"), []],
    ["an import whose consumer lacks the CRD", lackingCrd, newImport("till"), ["error crd-missing | placement:"]],
    ["the same with a policy for the CRD", lackingCrd, [...newImport("till"), crdPolicy], []],
    [
      "an unknown cluster",
      scene,
      [mcs({ consumerClusters: targets(["b", "x"]) })],
      ["error cluster-not-found | - name: x"],
    ],
    [
      "a provider with no Pods",
      scene,
      [mcs({ providerClusters: targets(["c"]) })],
      ["error workload-not-placed | - name: c"],
    ],
    ["a Service that is nowhere", scene, [mcs({}, { name: "till" })], ["error service-not-found | name: till"]],
    [
      "another type",
      scene,
      [mcs({ types: ["LoadBalancer"] })],
      expect.arrayContaining(["error manifest-invalid | types:"]),
    ],
    [
      "a new selector in the Service alone",
      scene,
      [service({ selector: { app: "kart" } })],
      ["error selector-matches-nothing | selector:"],
    ],
    [
      "new labels in the workload alone",
      scene,
      [deployment({ labels: { app: "cart-v2" } })],
      ["error selector-matches-nothing | labels:"],
    ],
    [
      "a new port name in the Service of an import",
      () => scene({ mechanism: "import" }),
      importSet({
        service: service({ ports: [{ name: "web", port: 80, targetPort: 8080 }] }),
        serviceImport: null,
        serviceExport: null,
      }),
      ["error port-name-mismatch | ports:"],
    ],
    [
      "a member's own Service",
      () => scene().add("c", service()),
      [mcs({ consumerClusters: targets(["b", "c"]) })],
      ["warning service-overwritten | - name: c"],
    ],
    [
      "the gate off",
      () => scene({ gate: false }),
      [mcs()],
      ["warning controller-not-running | apiVersion: networking.karmada.io/v1alpha1"],
    ],
    ["a consumer out of sight", () => scene().hide("b"), [mcs()], ["info cluster-unreadable | - name: b"]],
    [
      "Clusters that cannot be read",
      () => scene().hide(HUB, ["Cluster"]),
      [mcs()],
      ["warning not-checked | apiVersion: networking.karmada.io/v1alpha1"],
    ],
  ])("with %s", (_, build, files, expected) => {
    expect(check(files, build())).toEqual(expected);
  });

  test("Karmada v1.8 lacks the new fields, and no right would let the preflight run", () => {
    expect(findingsOf([mcs()], scene().add(HUB, legacyCrd()))).toMatchObject([
      { code: "not-checked", fix: expect.stringContaining("upgrade Karmada") },
      { code: "unknown-field", place: "| providerClusters:" },
      { code: "unknown-field", place: "| consumerClusters:" },
    ]);
  });
});
