// These tests are slow: they wait for the server's heartbeat to fail, or for its cache of a user's rights to expire.
import { expect } from "@playwright/test";
import { CONTROL_PLANE } from "@/lab/lab";
import { App } from "@/lab/stage";
import { serveTeam } from "@/tests/support/team";
import { AP, EU, test, US } from "../lab/fixtures";
import { alert, consumer, openService, verdict } from "../pages";

const share = async (lab, namespace, name = "cart") =>
  (
    await (await App.deploy(lab, { namespace, name, pods: { [EU]: 1 } })).share({ providers: [EU], consumers: [US] })
  ).carry();

const row = (page, cluster) => page.getByRole("row", { name: new RegExp(`^${cluster}`) });
const clusterOf = async (server, name) =>
  (await (await server.get("/clusters")).json()).clusters.find((cluster) => cluster.name === name);

async function whilePaused(lab, cluster, look) {
  lab.processes.signal(cluster, "SIGSTOP");
  try {
    await look(Date.now());
  } finally {
    lab.processes.signal(cluster, "SIGCONT");
  }
}

test("a paused member's outage leads its page and the list, with its age", async ({ page, context, lab, serve }) => {
  const app = await share(lab, "paused");
  const startedAt = Date.now();
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await page.goto(`${server.origin}/clusters/${AP}?token=${server.token}`);
  await expect(verdict(page)).toContainText(`${AP} cannot be read`);
  expect(await clusterOf(server, AP)).not.toHaveProperty("problem.since");
  await page.goto(`${server.origin}/clusters/${US}`);
  await expect(page.getByRole("main").getByText("Ready", { exact: true }).first()).toBeVisible();
  const other = await context.newPage();
  await openService(other, server, app.id, `&tab=objects&object=${US}/Service/paused/cart`);
  const drawer = other.getByRole("dialog");
  await expect(drawer).toContainText("kind: Service");

  await whilePaused(lab, US, async (pausedAt) => {
    await expect(verdict(page)).toContainText(/us-east cannot be read.*Last read \d+ s ago/);
    await expect(page.getByText("Karmada still says Ready")).toBeVisible();
    await expect(page.getByRole("list", { name: "Causes" }).locator("> li").first()).toContainText(
      "cluster-unreadable",
    );
    const { heardAt, problem } = await clusterOf(server, US);
    // An answer may have been on its way.
    for (const time of [Date.parse(heardAt), problem.since]) {
      expect(time).toBeGreaterThan(startedAt);
      expect(time).toBeLessThan(pausedAt + 2000);
    }

    await page.goto(`${server.origin}/clusters`);
    await expect(page.getByRole("row").nth(2)).toContainText(
      /^us-east.*Karmada still says Ready.*Cannot be read.*Last read \d+ s ago/,
    );
    await expect(drawer.getByRole("alert")).toContainText(/may be out of date.*did not answer in time/);
    await expect(drawer).toContainText("kind: Service");
    expect(await clusterOf(server, US)).toMatchObject({ heardAt, problem: { since: problem.since } });
  });
  await expect(row(page, US)).toContainText("Current");
  await expect(drawer.getByRole("alert")).toHaveCount(0);
});

test("while the control plane is paused, nothing is Live or Ready", async ({ page, lab, serve }) => {
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only", "--member", `${US}=${US}`);
  await page.goto(`${server.origin}/clusters?token=${server.token}`);
  await expect(row(page, US)).toContainText("Current");
  await whilePaused(lab, CONTROL_PLANE, async () => {
    await expect(alert(page)).toContainText(/did not answer in time. Last read \d+ s ago/);
    await expect(page.getByRole("banner")).toContainText("Not connected");
    await expect(row(page, US)).toContainText(/Was Ready.*Last read \d+ s ago.*Current/);
    await page.getByRole("link", { name: US }).click();
    await expect(verdict(page)).toContainText("the list of services may be out of date");
  });
  await expect(page.getByRole("banner")).toContainText("Live");
});

test("a user is told what is hidden from them, and loses the page with the right", async ({ page, context, lab }) => {
  for (const [namespace, name] of [["seen"], ["seen", "till"], ["unseen"]]) await share(lab, namespace, name);
  const apiVersion = "rbac.authorization.k8s.io/v1";
  async function grant(name, rules, namespace) {
    await lab.hub.put({ apiVersion, kind: "ClusterRole", metadata: { name }, rules });
    await lab.hub.put({
      apiVersion,
      kind: namespace ? "RoleBinding" : "ClusterRoleBinding",
      metadata: { name, namespace },
      roleRef: { kind: "ClusterRole", name },
      subjects: [{ kind: "User", name: "guest" }],
    });
  }
  const rule = (group, resource, verb, resourceNames) => ({
    apiGroups: [`${group}.karmada.io`],
    resources: [resource],
    verbs: [verb],
    resourceNames,
  });
  await grant("some-services", [rule("networking", "multiclusterservices", "list")], "seen");
  await grant("some-members", [
    rule("cluster", "clusters", "list"),
    rule("cluster", "clusters/proxy", "get", [EU, US]),
  ]);
  const team = await serveTeam(lab, { args: ["--member", `${AP}=${AP}`] });
  try {
    await page.goto(`${team.url}/clusters/${US}`);
    await page.getByLabel("Kubernetes token").fill(lab.credentials.tokens.guest);
    await page.keyboard.press("Enter");
    await expect(verdict(page)).toHaveText(
      `All 2 services seen in ${US} have their endpoints. Only the services that you may list are counted.`,
    );
    await page.goto(`${team.url}/clusters/${AP}`);
    await expect(verdict(page)).toContainText(/hidden from you.*clusters\/proxy ap-south/);

    const service = await context.newPage();
    await service.goto(`${team.url}/services/seen/cart`);
    await expect(consumer(service, US)).toBeVisible();
    await grant("some-services", [], "seen");
    await grant("some-members", []);
    test.slow();
    for (const [each, lack] of [
      [page, "list clusters"],
      [service, "list multiclusterservices in seen"],
    ])
      await expect(each.getByText(`You lack the right to ${lack}.`)).toBeVisible({ timeout: 150_000 });
    await expect(consumer(service, US)).toBeHidden();
    await expect(page.getByRole("region", { name: "Consumes" })).toBeHidden();
  } finally {
    await team.stop();
  }
});
