import { readFileSync } from "node:fs";
import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { ALERT_CLASSES } from "@/core/alerts/classes";
import { internalError } from "@/core/diagnosis/internal-error";
import { HUB } from "@/core/fleet/reader";
import { problemsOf } from "@/core/problems/problems";
import { clusterViews } from "@/core/report/clusters";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { isCopy, NOW, scene } from "@/tests/support/scene";
import { named, set } from "@/tests/support/scene-edits";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { runExecPlugin } from "../kube/exec-plugin";
import { openSnapshot } from "../snapshot/open";
import { Gauges } from "./gauges";
import { labelText } from "./label-text";
import { addProblemGauges } from "./problem-gauges";

const surveyOf = (fleet, rest) => ({
  fleet,
  now: fleet.now(),
  diagnoses: diagnoseOnce(fleet, undefined, 0),
  clusters: clusterViews(fleet, fleet.contact),
  ...rest,
});

async function scrape(name, survey, loading = false) {
  const gauges = new Gauges();
  addProblemGauges(gauges, { survey: () => survey, isLoading: () => loading, origin: () => "https://console.test" });
  const { values } = await gauges.registry.getSingleMetric(`fairlead_${name}`).get();
  return values.map(({ labels, value }) => ({ ...labels, value }));
}

const alertsIn = (survey) => scrape("problem_services", survey);
const classesIn = async (survey) => (await alertsIn(survey)).map((each) => `${each.problem}: ${each.class}`);
const recorded = async (name) => surveyOf(await openSnapshot(recordingPath(name)));
const withoutCopies = (options) => scene(options).remove("b", "EndpointSlice", isCopy);

function losing(base, why) {
  const fleet = base.hide("a").fleet();
  const problem = { why, message: "No." };
  return surveyOf(fleet, { clusters: clusterViews(fleet, (cluster) => (cluster === "a" ? { problem } : {})) });
}

test.each(RECORDINGS)("$name has one alert for each problem, and a critical one where calls fail", async ({ name }) => {
  const survey = await recorded(name);
  const alerts = await alertsIn(survey);
  expect(alerts.map(({ problem, value }) => [problem, value])).toEqual(
    problemsOf(survey).problems.map(({ key, serviceCount }) => [key, serviceCount]),
  );
  for (const { link, problem } of alerts) expect(new URL(link).searchParams.get("problem")).toBe(problem);
  if (survey.diagnoses.some(({ health, flow }) => health === "broken" || flow.consumers.some(({ dead }) => dead)))
    expect(alerts.map(({ severity }) => severity)).toContain("critical");
});

test.each([
  ["slice-deleted", { class: "broken", cluster: "member2", service_namespace: "shop", service: "cart" }],
  ["terminating-only", { class: "no-live", kind: "MultiClusterService", service: "cones" }],
  ["controller-stalled", { class: "dead", cluster: "member1", service_namespace: "", service: "" }],
  ["controller-dead-nothing-lost", { class: "component-down", cluster: "", value: 0 }],
  ["gate-off", { class: "component-impaired" }],
  ["namespace-missing", { cluster: "member2", service_namespace: "vault", service: "" }],
  ["network-policy", { class: "degraded", cluster: "member1", service_namespace: "pay" }],
  // The same policy may come to break a second cluster.
  ["override-fails", { cluster: "", service_namespace: "atlas", title: expect.stringMatching(/^atlas\/\w+: /) }],
])("the labels of %s", async (name, labels) => {
  expect(await alertsIn(await recorded(name))).toMatchObject([labels]);
});

test("a warning is not blamed for what an error in the same service does", async () => {
  expect(await classesIn(await recorded("import-port-unnamed"))).toEqual([
    "port-name-mismatch web/pages/ServiceImport: broken",
    "import-ips-ignored web/pages/ServiceImport: degraded",
  ]);
});

test("a consumer that has only some of the endpoints is a warning", async () => {
  const fleet = withoutCopies({ pods: { a: 1, b: 1 } }).fleet();
  expect(await alertsIn(surveyOf(fleet))).toMatchObject([{ class: "lacking", severity: "warning" }]);
});

test("a silent member is down before Karmada says so, unless it is known to be alive", async () => {
  const pull = () => scene().edit(HUB, "Cluster", set("spec", { syncMode: "Pull" }), named("a"));
  expect(await classesIn(losing(scene(), "unreachable"))).toEqual(["cluster a: member-down"]);
  expect(await classesIn(losing(scene().setReady("a", false), "unreachable"))).toEqual(["cluster a: member-down"]);
  expect(await classesIn(losing(scene(), "forbidden"))).toEqual(["cluster a: unreadable"]);
  expect(await classesIn(losing(pull(), "unreachable"))).toEqual(["cluster a: unreadable"]);
});

test("harm that no problem accounts for has an alert that leads to the service", async () => {
  const survey = surveyOf(withoutCopies().fleet());
  const diagnoses = survey.diagnoses.map((each) => ({ ...each, findings: [] }));
  expect(await alertsIn({ ...survey, diagnoses })).toMatchObject([
    { class: "broken", code: "", service: "cart", link: "https://console.test/services/shop/cart" },
  ]);
});

test("an internal error is an alert, and names the service that goes unchecked", async () => {
  const base = scene();
  const fleet = base.fleet();
  const survey = surveyOf(fleet, { diagnoses: [internalError(fleet, base.serviceId(), NOW)] });
  expect(await classesIn(survey)).toEqual(["internal-error: internal-error"]);
  expect(await scrape("service_undiagnosed", survey)).toMatchObject([{ service: "cart", value: 1 }]);
});

test("the problems are complete only once the fleet and its control plane are read", async () => {
  const fleet = scene().fleet();
  const complete = async (...given) => (await scrape("view_complete", ...given))[0].value;
  expect(await complete(surveyOf(fleet))).toBe(1);
  expect(await complete(surveyOf(fleet), true)).toBe(0);
  expect(await complete(surveyOf(fleet, { hubProblem: { why: "unauthorized", message: "401." } }))).toBe(0);
  fleet.store.setCoverage(HUB, "Cluster", "/", { why: "unreachable", message: "503." });
  expect(await complete(surveyOf(fleet))).toBe(0);
});

test("of very many problems each has a title and a link, and only the worst have sentences", async () => {
  const fleets = range(205).map((index) => withoutCopies({ id: { namespace: "shop", name: `app-${index}` } }).fleet());
  const alerts = await alertsIn(surveyOf(fleets[0], { diagnoses: fleets.flatMap((each) => surveyOf(each).diagnoses) }));
  expect(alerts.filter(({ title, link }) => title && link)).toHaveLength(205);
  expect(alerts.filter(({ cause }) => cause)).toHaveLength(200);
});

describe("the text of a label", () => {
  test("is one short line of whole characters", () => {
    expect(labelText("one\n two\u001b[2J")).toBe("one two\ufffd[2J");
    expect(labelText("🙂".repeat(300))).toBe(`${"🙂".repeat(199)}…`);
  });

  test("has no token", async () => {
    const args = ["-e", "console.error('refused:\\n s3cret'); process.exit(1)"];
    const { message } = await runExecPlugin({ command: process.execPath, args, env: [] }, {}).catch((error) => error);
    expect(message).toContain("s3cret");
    expect(labelText(`Last seen: ${message}`)).toBe(`Last seen: The credential plugin ${process.execPath} failed.`);
    expect(labelText("502: Authorization: Bearer abcdef123456 and eyJhbGc.eyJzdWI.c2ln")).toBe(
      "502: Authorization: [hidden] and [hidden]",
    );
  });
});

test("a controller manager that renews its Lease is not up once it has stopped collecting", async () => {
  const base = scene({ pods: { a: 2, c: 2 } }).lease("karmada-controller-manager", 1);
  const partsUp = async () =>
    (await scrape("karmada_up", surveyOf(base.fleet()))).map(({ part, value }) => `${part} ${value}`);
  const answering = ["apiserver 1", "aggregated-apiserver 1"];
  expect(await partsUp()).toEqual([...answering, "controller-manager 1", "feature-gate 1"]);
  for (const member of ["a", "c"]) base.setPods(member, 1, { first: 50 });
  expect(await partsUp()).toEqual(answering);
});

describe("the shipped rules", () => {
  const text = readFileSync("deploy/alerts.yaml", "utf8");

  test("have one alert for each class, with its severity", () => {
    const pairs = parse(text).groups[0].rules.flatMap(({ expr, labels }) => {
      const [, name] = /\{class="(.+?)"\}/.exec(expr) ?? [];
      return name ? [[name, labels.severity]] : [];
    });
    expect(pairs.sort()).toEqual(Object.entries(ALERT_CLASSES).sort());
  });

  test("are the same in the chart; `npm run docs` copies them", () => {
    expect(readFileSync("deploy/chart/files/alerts.yaml", "utf8")).toBe(text);
  });
});
