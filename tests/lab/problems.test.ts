// One outage is one problem, from its start to its cure, in the API, the terminal and the metrics.
import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { API_OPERATIONS } from "@/core/api/operations";
import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { DeclaredApp } from "@/lab/declared-app";
import { serveFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";
import { grant } from "../support/roles";
import { bearer, serveTeam } from "../support/team";

const lab = useLab({ reacting: { leaseSeconds: 6 }, users: ["reader", "console"] });
const DIRECT = ["--member", `${AP}=${AP}`];
const READ = { apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] };

let [server, cart, tiles] = [];

const briefly = ({ problems }) =>
  problems.map(({ code, cluster, services }) => [
    code,
    cluster,
    services
      .map(({ name }) => name)
      .sort()
      .join(),
  ]);
const pageFrom = async (from = server) =>
  API_OPERATIONS.problems.output.parse(await (await from.get("/problems")).json());
const problems = async () => briefly(await pageFrom());
const notUp = async (from) =>
  (await pageFrom(from)).karmada.filter(({ status }) => status !== "up").map(({ part, status }) => `${part} ${status}`);

async function calm() {
  await expect.poll(() => pageFrom()).toMatchObject({ total: 0, loading: false });
  await expect.poll(() => notUp()).toEqual([]);
}

beforeAll(async () => {
  const share = async (namespace, name, provider, consumer) =>
    (await DeclaredApp.deploy(lab, { namespace, name, pods: { [provider]: 2 }, serviceIn: [] })).share({
      providers: [provider],
      consumers: [consumer],
    });
  cart = await share("shop", "cart", EU, US);
  tiles = await share("geo", "tiles", AP, US);
  await share("bank", "vault", EU, AP);
  server = await serveFairlead(lab.processes, ["--kubeconfig", lab.kubeconfig, "--grace", "1s", ...DIRECT]);
});

afterEach(() => {
  lab.fleet.startAll();
  lab.proxy.runAggregatedApiserver(true);
});

test("a stopped controller manager is a problem at once, and gains each service that suffers", async () => {
  await calm();
  lab.fleet.stop("controllers");
  await expect.poll(problems).toEqual([["controller-not-running", undefined, ""]]);
  const lease = await lab.hub.get("Lease", KARMADA_NAMESPACE, "karmada-controller-manager");
  expect(Date.parse((await pageFrom()).problems[0].since)).toBe(Date.parse(lease.spec.renewTime));

  await cart.restart(EU);
  expect(await addressesIn(cart, US)).not.toEqual(await addressesIn(cart, EU));
  await expect.poll(problems).toEqual([["controller-not-running", undefined, "cart"]]);

  const diagnose = async (...args) => (await lab.run("diagnose", "--grace", "0", ...DIRECT, ...args)).stdout;
  expect(await diagnose()).toMatch(
    /^1 problem\n\n✗ karmada-controller-manager is down.*Services +shop\/cart\n.*✗ broken/s,
  );
  expect(briefly(JSON.parse(await diagnose("-o", "json")))).toEqual(await problems());
  expect(JSON.parse(await diagnose("geo/tiles", "-o", "json")).problems).toEqual([]);
  const metrics = await (await fetch(`${server.origin}/metrics`, { headers: bearer(server.token) })).text();
  expect(metrics.match(/^fairlead_(problems|karmada_up.*(manager|scheduler|feature)).*/gm)).toEqual([
    'fairlead_problems{code="controller-not-running",severity="error",cluster=""} 1',
    'fairlead_karmada_up{part="controller-manager",cluster=""} 0',
    'fairlead_karmada_up{part="scheduler",cluster=""} 1',
  ]);

  lab.fleet.start("controllers");
  await calm();
});

test("a stopped agent is named, and not the member that Karmada marks not ready", async () => {
  lab.fleet.stop("agent", { cluster: AP });
  await tiles.restart(AP);
  await expect.poll(problems).toEqual([["agent-not-running", AP, "tiles,vault"]]);
  lab.fleet.start("agent", { cluster: AP });
  await calm();
});

test("a stopped aggregated apiserver is blamed in place of the members behind it", async () => {
  lab.proxy.runAggregatedApiserver(false);
  await expect.poll(problems).toEqual([["aggregated-apiserver-down", undefined, "cart,tiles,vault"]]);
  expect(await notUp()).toEqual(["aggregated-apiserver down"]);
  const { services } = await (await server.get("/services")).json();
  for (const { verdict } of services) expect(verdict.reason).toMatch(/^karmada-aggregated-apiserver is down/);
  expect((await (await server.get("/status")).json()).degraded).toContain("karmada-aggregated-apiserver");
  lab.proxy.runAggregatedApiserver(true);
  await calm();
});

test("a stopped member is one problem, of which each user sees only their own services", async () => {
  await grant(lab.hub, "reader", "shop", READ);
  await grant(lab.hub, "reader", undefined, { ...READ, resources: ["clusters/proxy"] });
  const team = await serveTeam(lab, { args: DIRECT });
  onTestFinished(() => team.stop());
  await lab.stopApiserver(EU);
  await expect.poll(problems).toEqual([["cluster-not-ready", EU, "cart,vault"]]);

  const asReader = async () =>
    (await fetch(`${team.origin}/api/v1/problems`, { headers: bearer(lab.credentials.tokens.reader) })).json();
  await expect.poll(async () => briefly(await asReader())).toEqual([["cluster-not-ready", EU, "cart"]]);
  expect(JSON.stringify(await asReader())).not.toMatch(new RegExp(`bank|vault|tiles|${AP}`));

  await lab.startApiserver(EU);
  await calm();
});

test("Leases are found in another namespace, and in karmada-system with rights for that alone", async () => {
  const resources = ["clusters", "clusters/proxy", "multiclusterservices", "serviceimports", "serviceexports"];
  await grant(lab.hub, "console", undefined, { ...READ, resources });
  await grant(lab.hub, "console", KARMADA_NAMESPACE, { ...READ, resources: ["leases"] });
  const confined = await lab.serve("--context", `console@${CONTROL_PLANE}`, "--read-only");
  await expect.poll(() => notUp(confined)).toEqual([]);

  lab.fleet.stop("scheduler");
  await expect.poll(problems).toEqual([["scheduler-not-running", undefined, ""]]);
  await lab.hub.put({ kind: "Namespace", metadata: { name: "platform" } });
  await lab.hub.put({
    kind: "Lease",
    metadata: { namespace: "platform", name: "karmada-scheduler" },
    spec: {
      holderIdentity: "moved",
      leaseDurationSeconds: 3600,
      renewTime: new Date().toISOString().replace("Z", "000Z"),
    },
  });
  await calm();
});
