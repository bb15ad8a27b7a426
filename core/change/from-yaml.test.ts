import fc from "fast-check";
import { expect, test } from "vitest";
import { targets } from "@/lab/shapes/karmada";
import { importSet, mcs, policy, service, serviceImport, yamlOf } from "@/tests/support/manifests";
import { inLanguage } from "../language/text";
import { formFromYaml } from "./from-yaml";

const read = (pasted) => inLanguage(formFromYaml(typeof pasted === "string" ? pasted : yamlOf(pasted)));

const FORM = {
  goal: "cross-cluster",
  namespace: "shop",
  name: "cart",
  providers: ["a"],
  consumers: ["b"],
  sync: false,
};
const [MCS, SERVICE] = [yamlOf([mcs()]), yamlOf([service()])];
const NO_LISTS = { providerClusters: undefined, consumerClusters: undefined };

test.each([
  ["CRLF and a BOM", `\ufeff${SERVICE}---\n${MCS}---\n`.replaceAll("\n", "\r\n")],
  ["a List with status", yamlOf([{ kind: "List", items: [{ ...mcs(), status: { conditions: [] } }] }])],
  ["fences", `\`\`\`yaml\n${MCS}\`\`\``],
  ["prompts", `$ kubectl get svc cart -o yaml\n${SERVICE}[root@host ~]# cat mcs.yaml\n${MCS}user@host:~$ \n`],
  ["a root prompt, which reads as a comment", `# cat svc.yaml\n${SERVICE}# cat mcs.yaml\n${MCS}`],
  [
    "a here-document",
    `cat <<EOF | kubectl apply -f -\n${MCS}EOF\nmulticlusterservice.networking.karmada.io/cart created\n`,
  ],
  ["a here-document with the shell's marks", `$ kubectl apply -f - <<'EOF'\n${`${MCS}EOF`.replace(/^/gm, "> ")}`],
  ["a warning from kubectl", `Warning: this is old\n${MCS}`],
  ["a margin", MCS.replace(/^/gm, "    ")],
  ["files with no separator", `${SERVICE}${MCS}${SERVICE}`],
  ["one JSON object after another", [service(), mcs()].map((each) => JSON.stringify(each, null, "\t")).join("\n")],
  ["the old fields", [mcs({ ...NO_LISTS, serviceProvisionClusters: ["a"], serviceConsumptionClusters: ["b"] })]],
])("text with %s fills the form", (_, pasted) => {
  expect(read(pasted).value.form).toEqual(FORM);
});

test("an export and import fill the form, with nothing to note but the Service and the ports", () => {
  expect(read(yamlOf(importSet(), "")).value).toEqual({
    form: { ...FORM, goal: "import" },
    notes: [
      "Left out of the ServiceImport cart: spec.ports.",
      "The form takes the ports from the control plane's Service.",
      "The form does not write Service shop/cart and PropagationPolicy shop/cart-service.",
    ],
  });
});

test.each([
  ["no lists", [mcs(NO_LISTS)], { providers: "all", consumers: "all" }, ["lists no providers", "lists no consumers"]],
  [
    "lists outside spec",
    [{ ...mcs(NO_LISTS), providerClusters: targets(["a"]), consumerClusters: targets(["b"]) }],
    { providers: [], consumers: [] },
    [
      "no field providerClusters at its top level. It belongs under spec.",
      "no field consumerClusters",
      "providers are in doubt",
      "consumers are in doubt",
    ],
  ],
  [
    "a misspelled list",
    [mcs({ consumerClusters: undefined, consumerCluster: targets(["b"]) })],
    { providers: ["a"], consumers: [] },
    ["no field spec.consumerCluster. Did you mean consumerClusters?", "consumers are in doubt"],
  ],
  [
    "old fields beside new ones",
    [mcs({ serviceProvisionClusters: ["c"] })],
    { providers: ["a"] },
    ["ignores spec.serviceProvisionClusters"],
  ],
  ["a load balancer's consumers", [mcs({ types: ["LoadBalancer"] })], { consumers: [] }, ["has no consumers"]],
  [
    "metadata",
    [mcs({}, { namespace: undefined, labels: { team: "x", "multiclusterservice.karmada.io/permanent-id": "1" } })],
    { namespace: "default" },
    ["names no namespace", "are left out: team."],
  ],
  [
    "more services, even of the same name",
    [mcs(), mcs({}, { name: "till" }), mcs({}, { namespace: "test" }), serviceImport()],
    FORM,
    ["leaves out MultiClusterService shop/till, MultiClusterService test/cart and ServiceImport shop/cart."],
  ],
])("with %s it says what it did", (_, pasted, form, notes) => {
  expect(read(pasted).value).toMatchObject({ form, notes: notes.map((note) => expect.stringContaining(note)) });
});

test("where the names differ, the Service's is offered", () => {
  const offered = (...names) =>
    read([...names.map((name) => service({}, { name })), mcs({}, { name: "till-mcs" })]).value.serviceName;
  expect([offered("cache", "till-svc"), offered("checkout"), offered("till-mcs", "till")]).toEqual([
    "till-svc",
    "checkout",
    undefined,
  ]);
});

test.each([
  [MCS.replace("  types", "\ttypes"), "Line 7: it is indented with a tab"],
  [[mcs({ providerClusters: ["a"] })], "not valid at spec.providerClusters[0]"],
  ["NAME   AGE\ncart   2d", "holds no MultiClusterService"],
  [`${MCS}spec:\n  types: [CrossCluster]\n`, "Line 13: spec is set twice"],
  [MCS.replace("  providerClusters", "$ ls\n  providerClusters"), "Line 10: this part has no kind"],
  [`${MCS}That is my file.\n${SERVICE}`, "Line 13: this is not valid YAML"],
  [`${MCS}  ports: *nowhere\n`, "this is not valid YAML"],
])("a fault is named: %#", (pasted, message) => {
  expect(read(pasted).error.message).toContain(message);
});

const REGION = { matchExpressions: [{ key: "region", operator: "In", values: ["asia"] }] };
const first = { affinityName: "first", clusterNames: ["b"] };

test.each([
  [
    { clusterAffinity: { fieldSelector: REGION } },
    [],
    "The ServiceImport is placed by region, which the form cannot keep.",
  ],
  [{ clusterAffinity: { labelSelector: { matchLabels: { tier: "gold" } } } }, [], "placed by tier"],
  [{ clusterAffinity: { exclude: ["a"] } }, [], "placed by exclude"],
  [{ clusterAffinity: { clusterNames: ["a", "b"], exclude: ["a"] } }, ["b"], ""],
  [{ clusterAffinity: { clusterName: ["b"] } }, [], "no field spec.placement.clusterAffinity.clusterName."],
  [{ clusterAffinity: { clusterNames: ["a", "b"], excludes: ["a"] } }, [], "Did you mean exclude?"],
  [{ clusterAffinities: [first] }, ["b"], ""],
  [{ clusterAffinities: [first, { clusterNames: ["c"] }] }, ["b"], "Only the first"],
  [
    { clusterAffinities: [{ ...first, overflowAffinities: [first] }] },
    ["b"],
    "clusterAffinities[0].overflowAffinities",
  ],
  [{ clusterAffinities: [first], clusterTolerations: [{ key: "x" }] }, ["b"], "spec.placement.clusterTolerations"],
  [{}, "all", "names no cluster, which means all"],
])("an import placed by %j has the consumers %j", (placement, consumers, note) => {
  const { form, notes } = read(importSet({ importPolicy: policy("ServiceImport", placement) })).value;
  expect([form.providers, form.consumers, notes.join()]).toEqual([["a"], consumers, expect.stringContaining(note)]);
});

test("no misspelled field widens a placement, or goes unnamed", () => {
  const texts = [MCS, yamlOf(importSet())];
  const misspellings = texts.flatMap((text) =>
    [...text.matchAll(/(\w+):/g)].map(({ index, 1: field }) => ({
      field,
      text: `${text.slice(0, index)}x${text.slice(index)}`,
    })),
  );
  const outcomes = misspellings.map(({ field, text }) => ({ field, ...read(text) }));
  const widened = ({ form }) =>
    [...form.providers].some((name) => name !== "a") || [...form.consumers].some((name) => name !== "b");
  expect(outcomes.filter(({ value }) => value && widened(value))).toEqual([]);
  const ofClusters = outcomes.filter(({ field, value }) => value && /cluster|placement/i.test(field));
  expect(ofClusters.length).toBeGreaterThan(8);
  expect(ofClusters.filter(({ field, value }) => !value.notes.join().includes(`x${field}`))).toEqual([]);
});

test("text that is cut or mixed up gives a form or a reason, and never throws", () => {
  const lines = yamlOf([mcs(), ...importSet()]).split("\n");
  fc.assert(
    fc.property(fc.shuffledSubarray(lines), fc.subarray(lines), (mixed, cut) => {
      for (const { value, error } of [read(mixed.join("\n")), read(cut.join("\n"))])
        expect(value ?? error).toBeDefined();
    }),
  );
});
