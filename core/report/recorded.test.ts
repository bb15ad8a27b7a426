import { expect, test } from "vitest";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { scene } from "@/tests/support/scene";
import { inLanguage } from "../language/text";
import { report } from "./report";

const pageOf = async (name) =>
  inLanguage(report(diagnoseOnce(await openSnapshot(recordingPath(name)), undefined, 0)[0]));

const atFault = ({ providers, controlPlane, consumers }) => [
  ...providers.flatMap(({ atFault, cluster }) => (atFault ? `provider ${cluster}` : [])),
  ...(controlPlane.atFault ? ["control plane"] : []),
  ...consumers.flatMap(({ atFault, cluster }) => (atFault ? `consumer ${cluster}` : [])),
];

test.each([
  [
    "controller-dead-all-replaced",
    "member3 has no live endpoint. It still sends calls to 2 that are gone.",
    "control plane",
  ],
  ["controller-stalled", "Some calls fail: member2 sends them to 2 endpoints that are gone.", "control plane"],
  ["gate-off", "No endpoint crosses clusters: member1 and member2 each have only their own 3 of 6.", "control plane"],
  ["only-provider-down", "In member2, no endpoint is known to be alive.", "provider member1"],
  ["provider-down", "member3 sends calls to 2 endpoints that cannot be checked.", "provider member1"],
  ["terminating-only", "member2 has only endpoints that are terminating.", "provider member1"],
  ["import-port-unnamed", "member1 and member2 can use none of the 4 ready endpoints.", "control plane"],
  ["address-overlap", "member2 has the 1 ready endpoint, but calls may fail.", "consumer member2"],
])("%s gives its effect, and marks only its cause", async (name, headline, cause) => {
  const page = await pageOf(name);
  expect([page.verdict.headline, ...atFault(page)]).toEqual([headline, cause]);
});

test.each(RECORDINGS)("$name has no impossible count", async ({ name }) => {
  const shares = [...JSON.stringify(await pageOf(name)).matchAll(/(\d+|\?) of (?:the )?(\d+|\?)/g)];
  expect(shares.filter(([, part, whole]) => !(Number(part) <= Number(whole))).map(([text]) => text)).toEqual([]);
});

test("nothing is green where the only provider is down", async () => {
  const { providers, consumers } = await pageOf("only-provider-down");
  expect(providers).toMatchObject([{ tally: "2 unverified", edge: { state: "unknown" } }]);
  expect(consumers).toMatchObject([{ tally: "0 of 2 live, 2 unverified", edge: { state: "unknown" } }]);
});

test("as many dead endpoints as ready ones do not pass for them", async () => {
  const { providers, consumers } = await pageOf("token-rotated");
  expect([providers[0].edge, consumers[0].edge]).toEqual([
    { state: "failed", label: "0 of 2" },
    { state: "failed", label: "2 dead" },
  ]);
});

test("with the gate off and a member out of reach, what was read is counted", () => {
  const mesh = () => scene({ gate: false, pods: { a: 3, b: 3, c: 3 }, consumers: ["a", "b", "c"] }).noRoute("c");
  expect(mesh().report()).toMatchObject({
    verdict: { headline: "No endpoint is seen to cross clusters: a and b each have only their own 3." },
    consumers: [{ tally: "3 live, 3 missing" }, { missing: 3 }, { tally: "Not read" }],
  });
  expect(mesh().hide("a").hide("b").report().verdict.headline).toBe(
    "It is not known whether endpoints reach a, b and c.",
  );
});

test("an unserved load balancer says that its providers lack the Service", async () => {
  const { providers, findings } = await pageOf("load-balancer-unserved");
  expect(providers.map(({ tally }) => tally)).toEqual(providers.map(() => "No Service for 2 Pods"));
  expect(findings.map(({ summary }) => summary)).toContain("member1 lacks the Service, so its Pods have no endpoints.");
});

test("the pod network is not the only suspect under a warning", async () => {
  const suspects = async (name) => (await pageOf(name)).consumers.map(({ network }) => network.onlySuspect);
  expect([await suspects("healthy-headless"), await suspects("healthy-one-way")]).toEqual([[false, false], [true]]);
});

test("ranges are not called apart where addresses overlap", async () => {
  expect((await pageOf("address-overlap")).consumers[0].network.notes.join()).not.toContain("do not overlap");
});

test("the cause that does harm comes before an ignored field, and the providers stay unmarked", async () => {
  const { findings, providers } = await pageOf("import-port-unnamed");
  expect(findings.map(({ code }) => code)).toEqual(["port-name-mismatch", "port-name-mismatch", "import-ips-ignored"]);
  expect(providers.map(({ state }) => state)).toEqual(["passed", "passed"]);
});
