import { expect, test } from "vitest";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { ID, scene } from "@/tests/support/scene";
import { messageFor, planIn, tested } from "@/tests/support/scene-traffic";
import { probePod, serviceSelecting } from "./pod";
import { SCRIPT } from "./script";

const direct = ({ attempts }) =>
  attempts.filter(({ provider }) => provider).map(({ provider, address, port }) => `${provider} ${address}:${port}`);
const SETTINGS = { testId: "0123456789", image: "busybox", owner: "", timeoutMs: 90_000 };

test("tries a few endpoints of each provider, the consumer's own too", () => {
  expect(direct(planIn(scene({ pods: { a: 20, b: 1, c: 2 } }))).sort()).toEqual([
    "a 10.10.0.1:8080",
    "a 10.10.0.2:8080",
    "a 10.10.0.3:8080",
    "b 10.12.0.1:8080",
    "c 10.14.0.1:8080",
    "c 10.14.0.2:8080",
  ]);
});

test("tries the cluster IP on each TCP port, and on no other", () => {
  const ports = [
    HTTP_PORT,
    { name: "admin", port: 81 },
    { name: "dns", port: 53, protocol: "UDP" },
    { name: "x", port: 9, protocol: "SCTP" },
  ];
  const { attempts, circumstances } = planIn(scene({ spec: { ports } }));
  expect(new Set(attempts.filter(({ provider }) => !provider).map(({ port }) => port))).toEqual(new Set([80, 81]));
  expect(circumstances.protocols).toEqual(["SCTP", "UDP"]);
});

test.each([
  "169.254.169.254",
  "127.0.0.1",
  "0.0.0.0",
  "224.0.0.1",
  "0177.0.0.1",
  "2130706433",
  "::1",
  "fe80::1",
  "::ffff:169.254.169.254",
  "metadata.internal",
  "-e",
  "10.10.0.1; id",
])("an endpoint at %s is never tried, and its provider counts as untried", (address) => {
  const staged = scene({ pods: { a: 1 } });
  staged.edit("a", "EndpointSlice", ({ endpoints }) => endpoints[0].addresses.splice(0, 1, address));
  if (address.includes(":")) {
    staged.edit("a", "EndpointSlice", (slice) => Object.assign(slice, { addressType: "IPv6" }));
    staged.edit("b", "Service", ({ spec }) => Object.assign(spec, { clusterIP: "fd00::a", ipFamilies: ["IPv6"] }));
  }
  const plan = planIn(staged.carry());
  expect([direct(plan), plan.circumstances.untried]).toEqual([[], ["a"]]);
});

test("an endpoint that is gone is not tried, as its address may be another Pod's", () => {
  expect(direct(planIn(scene().setPods("a", 1, { first: 7 })))).toEqual(["a 10.10.0.7:8080"]);
});

test("what failed last time is tried again, though other endpoints come first by now", () => {
  const staged = tested(scene().setPods("a", 1, { first: 9 }).carry(), { a: "refused" });
  expect(direct(planIn(staged.setPods("a", 9).carry()))).toContain("a 10.10.0.9:8080");
});

test("makes no call for an ExternalName Service, or where there is no Service", () => {
  const alias = scene({ spec: { type: "ExternalName", externalName: "example.com" } });
  expect(String(planIn(alias).refusal)).toMatch(/^An ExternalName Service leads out/);
  expect(String(planIn(scene().remove("b", "Service")).refusal)).toMatch(/^b has no Service/);
});

test("the longest report fits into a termination message", () => {
  const clusters = Array.from({ length: 100 }, (_, index) => `m${index}`);
  const pods = Object.fromEntries(clusters.map((cluster) => [cluster, 3]));
  const plan = planIn(scene({ clusters, pods, consumers: ["m0"] }), "m0");
  expect(new Set(plan.attempts.map(({ provider }) => provider)).size).toBe(101);
  const addresses = Array(16).fill("fd00:1111:2222:3333:4444:5555:6666:7777").join(" ");
  const longest = messageFor(plan, { dns: `resolved 10000 ${addresses}` }).replaceAll(
    /answered 1$/gm,
    "no-route 10000",
  );
  expect(longest.length * (144 / plan.attempts.length)).toBeLessThan(4096);
});

test("names and addresses are arguments, and the script is the same for every test", () => {
  const staged = scene({ pods: { a: 1 } });
  const plan = planIn(staged);
  const [{ command, args }] = probePod(staged.diagnose().flow, plan, SETTINGS).spec.containers;
  expect(command).toEqual(["sh", "-c", SCRIPT, "probe"]);
  expect(args.join(" ")).toBe("cart.shop.svc a 10.96.0.10 80 10.96.0.10 80 10.96.0.10 80 10.10.0.1 8080");
  // A kubelet would reduce the first, and take the second for a variable.
  expect(SCRIPT).not.toMatch(/\$\$|\$\(\w+\)/);
});

test("finds a Service that would select the Pod", () => {
  const staged = scene();
  const { labels } = probePod(staged.diagnose().flow, planIn(staged), SETTINGS).metadata;
  expect(serviceSelecting(staged.diagnose().flow, "b", labels)).toBeUndefined();
  const selector = { "app.kubernetes.io/managed-by": "fairlead" };
  staged.add("b", { kind: "Service", metadata: { ...ID, name: "greedy" }, spec: { selector } });
  expect(serviceSelecting(staged.diagnose().flow, "b", labels).metadata.name).toBe("greedy");
});

const clients = { matchLabels: { role: "client" } };
test.each([
  ["b", { podSelector: clients, policyTypes: ["Egress"] }, ["b/wall"]],
  ["b", { podSelector: {}, policyTypes: ["Egress"] }, []],
  ["a", { podSelector: {}, ingress: [{ from: [{ podSelector: clients }] }] }, ["a/wall"]],
  ["a", { podSelector: { matchLabels: { app: "other" } }, ingress: [{ from: [{ podSelector: clients }] }] }, []],
  ["a", { podSelector: {}, ingress: [{ from: [{ ipBlock: { cidr: "10.0.0.0/8" } }] }] }, []],
])("says whether a NetworkPolicy in %s, %j, tells the Pod from real clients", (cluster, spec, named) => {
  const staged = scene().add(cluster, { kind: "NetworkPolicy", metadata: { ...ID, name: "wall" }, spec });
  expect(planIn(staged).circumstances.policies).toEqual(named);
});
