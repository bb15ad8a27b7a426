import { expect, test } from "vitest";
import { inLanguage } from "../language/text";
import { formFromYaml } from "./from-yaml";

const read = (text) => inLanguage(formFromYaml(text));

const mcs = (spec, metadata = "{name: cart, namespace: shop}") =>
  `apiVersion: networking.karmada.io/v1alpha1\nkind: MultiClusterService\nmetadata: ${metadata}\nspec:\n  types: [CrossCluster]\n${spec}`;
const LISTS = "  providerClusters:\n  - name: a\n  consumerClusters:\n  - name: b\n";
const FORM = {
  goal: "cross-cluster",
  namespace: "shop",
  name: "cart",
  providers: ["a"],
  consumers: ["b"],
  sync: false,
};
const policy = (kind, cluster) =>
  `kind: PropagationPolicy\nmetadata: {name: ${cluster}}\nspec: {resourceSelectors: [{kind: ${kind}, name: cart}], placement: {clusterAffinity: {clusterNames: [${cluster}]}}}\n`;

test.each([
  [
    "several documents with CRLF and a BOM",
    `\ufeffkind: Service\nmetadata: {name: cart}\n---\n${mcs(LISTS)}---\n`.replaceAll("\n", "\r\n"),
    FORM,
  ],
  [
    "a List with status",
    `kind: List\nitems:\n- ${`${mcs(LISTS)}status: {conditions: []}`.replaceAll("\n", "\n  ")}`,
    FORM,
  ],
  ["fences", `\`\`\`yaml\n${mcs(LISTS)}\`\`\``, FORM],
  ["the old fields", mcs("  serviceProvisionClusters: [a]\n  serviceConsumptionClusters: [b]\n"), FORM],
  ["no lists", mcs(""), { ...FORM, providers: "all", consumers: "all" }],
  [
    "an export and import",
    [
      "kind: ServiceExport\nmetadata: {name: cart, namespace: shop}\n",
      policy("ServiceImport", "b"),
      policy("ServiceExport", "a"),
    ].join("---\n"),
    { ...FORM, goal: "import" },
  ],
])("%s fills the form", (_, text, form) => {
  expect(read(text).value.form).toEqual(form);
});

test("what is converted or left out is said", () => {
  expect(read(mcs("  serviceProvisionClusters: [a]\n", "{name: cart, labels: {team: x}}")).value.notes).toEqual([
    "It names no namespace, so default was taken.",
    "The form leaves out these labels and annotations: team.",
    "The old cluster fields, which Karmada ignores, were converted.",
  ]);
});

test.each([
  [mcs("\tproviderClusters: []\n"), "Line 6: it is indented with a tab"],
  [mcs("  providerCluster: [{name: a}]\n"), "no field spec.providerCluster."],
  [mcs("  providerClusters: [a]\n"), "not valid at spec.providerClusters.0"],
  ["NAME   AGE\ncart   2d", "holds no MultiClusterService"],
])("a fault is named: %#", (text, message) => {
  expect(read(text).error.message).toContain(message);
});

const REGION = "{clusterAffinity: {fieldSelector: {matchExpressions: [{key: region, operator: In, values: [asia]}]}}}";

test.each([
  [REGION, [], "The ServiceImport is placed by region, which the form cannot keep. Choose its clusters."],
  ["{clusterAffinity: {labelSelector: {matchLabels: {tier: gold}}}}", [], "placed by tier"],
  ["{clusterAffinity: {exclude: [a]}}", [], "placed by exclude"],
  ["{clusterAffinity: {clusterNames: [a, b], exclude: [a]}}", ["b"], ""],
  ["{clusterAffinities: [{clusterNames: [b]}]}", ["b"], ""],
  ["{clusterAffinities: [{clusterNames: [b]}, {clusterNames: [c]}]}", ["b"], "Only the first"],
  ["{}", "all", ""],
])("an import placed by %s has the consumers %j", (placement, consumers, note) => {
  const { form, notes } = read(
    `kind: ServiceImport\nmetadata: {name: cart, namespace: shop}\n---\nkind: ClusterPropagationPolicy\nmetadata: {name: p}\nspec: {resourceSelectors: [{kind: ServiceImport}], placement: ${placement}}`,
  ).value;
  expect([form.consumers, notes]).toEqual([consumers, note ? [expect.stringContaining(note)] : []]);
});
