// No container runs here. playwright/full/traffic.spec.ts has the journey with real traffic.
import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { nextProbePod, probePods, reporting, setProbeState } from "@/tests/support/probe-pods";
import { bind, grantRoles } from "@/tests/support/roles";
import { serveTeam } from "@/tests/support/team";
import { interactive, openService } from "../pages";
import { EU, test, US } from "./fixtures";

const share = async (lab, namespace) =>
  (
    await (
      await App.deploy(lab, { namespace, name: "cart", pods: { [EU]: 1 } })
    ).share({ providers: [EU], consumers: [US] })
  ).carry();

const button = (page, name) => page.getByRole("button", { name, exact: true });
const outcome = (page) => page.getByRole("dialog").getByRole("region", { name: US }).getByRole("status");

async function start(page, lab, namespace) {
  await button(page, "Test traffic…").click();
  await button(page, "Start 1 Pod").click();
  return nextProbePod(lab.api(US), namespace);
}

test("the Pod that is shown is the one that runs, and a cancel or a shutdown removes it", async ({
  page,
  lab,
  serve,
}) => {
  const app = await share(lab, "shown");
  const server = await serve("--kubeconfig", lab.kubeconfig, "--probe-image", "mirror.test/busybox:1");
  await openService(page, server, app.id);
  await button(page, "Test traffic…").click();
  await page.getByText("See the Pod").click();
  const yaml = await page.getByRole("dialog").locator("pre").innerText();
  expect(await probePods(lab.api(US))).toEqual([]);
  await button(page, "Start 1 Pod").click();
  const { metadata, spec } = await nextProbePod(lab.api(US), "shown");
  expect(spec.containers[0].image).toBe("mirror.test/busybox:1");
  for (const word of [metadata.name, ...spec.containers[0].args]) expect(yaml).toContain(word);
  await button(page, "Cancel the test").click();
  await expect(outcome(page)).toHaveText("Could not test from us-east. It was cancelled.");
  expect(await probePods(lab.api(US))).toEqual([]);

  await button(page.getByRole("dialog"), "Test again…").click();
  await expect(button(page, "Start 1 Pod")).toBeEnabled();
  await app.scale(EU, 2);
  await app.carry();
  await expect(page.locator("main")).toContainText("2 of 2 live");
  await button(page, "Start 1 Pod").click();
  await expect(outcome(page)).toContainText("The endpoints have changed since the preview, so no Pod was started.");

  await button(page, "Close").click();
  await start(page, lab, "shown");
  await server.stop();
  expect(await probePods(lab.api(US))).toEqual([]);
});

test("no test starts under --read-only, or where the console says that no Pods run", async ({
  page,
  lab,
  serve,
  server,
}) => {
  const app = await share(lab, "refused");
  await openService(page, server, app.id);
  const [asked] = await Promise.all([
    page.waitForRequest((each) => each.method() === "POST"),
    button(page, "Test traffic…").click(),
  ]);
  const replay = async ({ origin, token }) => {
    const headers = { "next-action": asked.headers()["next-action"], origin, authorization: `Bearer ${token}` };
    return (await fetch(`${origin}/`, { method: "POST", headers, body: asked.postData() })).text();
  };
  expect(await replay(server)).toContain("fairlead-probe-");

  const readOnly = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await openService(page, readOnly, app.id);
  await expect(page.getByRole("button", { name: /^Test / })).toHaveCount(0);
  expect(await replay(readOnly)).toContain("This console is read-only.");

  const podless = await serve("--kubeconfig", lab.kubeconfig, "--refuse-probes", "No Pods run here.");
  await openService(page, podless, app.id);
  await expect(button(page, "Test traffic…")).toBeDisabled();
  await expect(button(page, "Test traffic…")).toHaveAccessibleDescription("No Pods run here.");
  expect(await replay(podless)).not.toContain("fairlead-probe-");
});

test("a signed-in user tests as themselves, and can cancel at another replica", async ({ page, lab }) => {
  await share(lab, "team");
  for (const file of ["users-control-plane", "probe-control-plane"]) await grantRoles(lab.hub, file);
  await grantRoles(lab.api(US), "probe-member");
  for (const role of ["viewer", "member-viewer", "prober", "prober-proxy"]) await bind(lab.hub, `fairlead-${role}`);
  // The console's own credentials for the member may do anything, and must not be used.
  const [team, replica] = [await serveTeam(lab, { args: ["--member", `${US}=${US}`] }), await serveTeam(lab)];
  await page.goto(`${team.url}/services/team/cart`);
  await page.getByLabel("Kubernetes token").fill(lab.credentials.tokens.guest);
  await page.keyboard.press("Enter");
  await expect(button(page, "Test traffic…")).toBeVisible();
  await interactive(page);
  await button(page, "Test traffic…").click();
  await expect(page.getByRole("dialog")).toContainText("You lack the right to create pods in team of us-east.");
  await expect(button(page, "Start the test")).toBeDisabled();
  await button(page, "Cancel").click();

  await bind(lab.api(US), "fairlead-prober", "team");
  await start(page, lab, "team");
  await setProbeState(lab.api(US), "team", reporting("answered"));
  await expect(outcome(page)).toContainText("All answered from us-east");
  await button(page, "Close").click();
  await expect(page.getByRole("listitem", { name: "Pod network" })).toContainText(/Tested \d+ s ago by guest/);

  await start(page, lab, "team");
  await page.route(`${team.url}/services/team/cart`, async (route) => {
    const headers = { ...(await route.request().allHeaders()), origin: replica.url, host: new URL(replica.url).host };
    await route.fulfill({ response: await route.fetch({ url: `${replica.url}/services/team/cart`, headers }) });
  });
  await button(page, "Cancel the test").click();
  await expect(outcome(page)).toHaveText("Could not test from us-east: the Pod was deleted before it reported.");
  expect(await probePods(lab.api(US))).toEqual([]);
  await page.unrouteAll({ behavior: "wait" });
  await Promise.all([team.stop(), replica.stop()]);
});
