import { expect, test } from "vitest";
import { withoutMembers } from "@/server/access/visibility";
import { unknownOf } from "@/server/expected-error";
import { responseError } from "@/server/kube/errors";
import { NOW, scene } from "@/tests/support/scene";
import { diagnose } from "../diagnosis/diagnose";
import { HUB } from "../fleet/reader";
import { wrapReader } from "../fleet/wrap-reader";
import { inLanguage } from "../language/text";
import { report } from "./report";

const reportThrough = (alter) => {
  const base = scene();
  return inLanguage(report(diagnose(alter(base.fleet()), base.serviceId(), NOW)));
};

const failing = (where, kinds, unknown) => (fleet) =>
  wrapReader(fleet, {
    read: (cluster, kind, topic) =>
      cluster === where && kinds.includes(kind) ? { unknown } : fleet.read(cluster, kind, topic),
  });

const refusal = (message) =>
  unknownOf(
    responseError({ label: "b", server: "https://b" }, { statusCode: 403, headers: {} }, JSON.stringify({ message })),
  );
const cannot = (verb, resource) =>
  refusal(`${resource} is forbidden: User "fairlead" cannot ${verb} resource "${resource}" in API group "x"`);

const detailsOf = ({ hops }) => Object.fromEntries(hops.map(({ hop, detail }) => [hop, detail]));

test("a user who may see no member is told the right at each node, edge and hop", () => {
  const lack = "No right to get clusters/proxy";
  const { providers, consumers, controlPlane } = reportThrough((fleet) => withoutMembers(fleet, ["a", "b"]));
  const hidden = { tally: lack, edge: { state: "unknown", label: "no right" }, unread: { lack } };
  expect([providers, consumers]).toMatchObject([[hidden], [hidden]]);
  expect(controlPlane.lines.at(-1)).toBe(lack);
  expect(detailsOf(consumers[0])).toMatchObject({
    backends: `No provider could be read. ${lack}`,
    collected: `Works were not read. ${lack}`,
    dispatched: `Works were not read. ${lack}`,
    delivered: `b could not be read. ${lack}`,
    usable: `b could not be read. ${lack}`,
  });
});

test.each([
  ["Fairlead may not list endpointslices", cannot("list", "endpointslices")],
  ["Fairlead may not get clusters/proxy", cannot("get", "clusters/proxy")],
  ["Karmada's proxy may not impersonate groups", cannot("impersonate", "groups")],
  ["Fairlead is refused (403)", refusal("denied by policy")],
  ["Not read", { why: "forbidden", message: "The namespace shop is outside --namespace." }],
  ["Not read", { why: "unreachable", message: 'cannot list resource "endpointslices"' }],
])("a consumer that Fairlead cannot read says: %s", (tally, unknown) => {
  expect(reportThrough(failing("b", ["EndpointSlice"], unknown)).consumers).toMatchObject([
    { tally, live: null, edge: { label: tally === "Not read" ? "not read" : "no right" } },
  ]);
});

test("a provider for which Works stand in keeps its count, and names the right beside it", () => {
  expect(reportThrough(failing("a", ["EndpointSlice"], cannot("list", "endpointslices"))).providers).toMatchObject([
    { tally: "2 unverified", unread: { lack: "Fairlead may not list endpointslices" } },
  ]);
});

test("Works that Fairlead may not list are named at the control plane", () => {
  const { controlPlane, consumers } = reportThrough(failing(HUB, ["Work"], cannot("list", "works")));
  expect(controlPlane).toMatchObject({
    state: "unknown",
    lines: expect.arrayContaining(["Fairlead may not list works"]),
  });
  expect(detailsOf(consumers[0]).collected).toBe("Works were not read. Fairlead may not list works");
});
