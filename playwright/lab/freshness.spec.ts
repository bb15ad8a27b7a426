// A page must mark data that is out of date, and drop data that the server now refuses.
import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { alert, consumer, openService } from "../pages";
import { EU, test, US } from "./fixtures";

const share = async (lab, namespace) =>
  (
    await (
      await App.deploy(lab, { namespace, name: "cart", pods: { [EU]: 1 } })
    ).share({
      providers: [EU],
      consumers: [US],
    })
  ).carry();

const live = (page) => page.getByRole("banner").getByText("Live", { exact: true });
const staleNotice = (page) => alert(page).filter({ hasText: "may be out of date" });

/** Every request for data, but not the event stream. */
const DATA = /\/api\/v1\/(?!events)/;
const failWith = (status) => (route) => route.fulfill({ status, json: { error: { message: `Staged ${status}.` } } });

let changes = 0;
const touch = (lab, { id }) =>
  lab.hub.patch("MultiClusterService", id.namespace, id.name, { metadata: { labels: { change: `n${++changes}` } } });

test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

test("a server that hangs is lost after 30 s, its Markdown says how old it is, and the page catches up", async ({
  page,
  context,
  lab,
  serve,
}) => {
  const app = await share(lab, "hung");
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.clock.install();
  await openService(page, server, app.id);
  await expect(consumer(page, US)).toContainText("1 of 1");
  await expect(live(page)).toBeVisible();

  server.child.kill("SIGSTOP");
  try {
    await app.scale(EU, 2);
    await app.carry();
    const stoppedBy = await page.evaluate(() => Date.now());
    await page.clock.fastForward(30_000);
    await expect(alert(page)).toContainText(/server does not answer.*Last read \d+ s ago/);
    await expect(live(page)).toBeHidden();
    await page.clock.fastForward("10:00");
    await expect(alert(page)).toContainText(/Last read 1\d min ago/);

    await page.getByRole("button", { name: "Copy as Markdown" }).click();
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    const [, stamp] = /as of (\S+Z)/.exec(await page.evaluate(() => navigator.clipboard.readText()));
    expect(Date.parse(stamp)).toBeLessThanOrEqual(stoppedBy);
  } finally {
    server.child.kill("SIGCONT");
  }
  await expect(consumer(page, US)).toContainText("2 of 2");
  await expect(live(page)).toBeVisible();
  await expect(alert(page)).toHaveCount(0);
});

test("a request that hangs does not look current, though the stream is heard", async ({ page, lab, server }) => {
  const app = await share(lab, "hanging");
  await page.clock.install();
  await openService(page, server, app.id);
  const held = [];
  await page.route(DATA, (route) => held.push(route));
  await touch(lab, app);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.clock.fastForward(10_000);
  await expect(alert(page)).toContainText(/Last read \d+ s ago. The server is slow to send newer data/);
  await expect(page.getByRole("banner")).toContainText("Not current");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await Promise.allSettled(held.map((route) => route.continue()));
  await expect(live(page)).toBeVisible();
});

test("every page marks its data after a failure, and drops it after a refusal", async ({ page, lab, server }) => {
  const app = await share(lab, "refused");
  const link = page.getByRole("link", { name: "refused / cart" }).first();
  for (const [path, data, refusal] of [
    ["/?namespace=refused", link, 401],
    ["/matrix?namespace=refused", link, 403],
    ["/topology?view=table", page.getByRole("table", { name: "Feeds" }), 403],
    ["/clusters", page.getByRole("link", { name: US }), 401],
    [`/clusters/${US}`, link, 403],
    ["/services/refused/cart?tab=timeline", consumer(page, US), 401],
    ["/services/refused/cart/edit", page.getByRole("group", { name: "Providers" }), 404],
    ["/create", page.getByRole("combobox", { name: "Namespace" }), 403],
  ])
    await test.step(path, async () => {
      let status = 0;
      await page.route(DATA, (route) => (status ? failWith(status)(route) : route.continue()));
      async function answer(next) {
        status = next;
        await touch(lab, app);
      }
      await page.goto(`${server.origin}${path}${path.includes("?") ? "&" : "?"}token=${server.token}`);
      await expect(data).toBeVisible();

      await answer(503);
      await expect(staleNotice(page)).toContainText(/Last read \d+ s ago. Staged 503/);
      await expect(data).toBeVisible();
      await expect(live(page)).toBeHidden();

      await answer(refusal);
      await expect(page.getByText(`Staged ${refusal}.`).first()).toBeVisible();
      await expect(data).toBeHidden();

      await answer(0);
      await expect(data).toBeVisible();
      await expect(live(page)).toBeVisible();
      await page.unrouteAll({ behavior: "ignoreErrors" });
    });
});

test("the drawer follows an object, and says when it is stale or deleted", async ({ page, lab, server }) => {
  const app = await share(lab, "drawer");
  await openService(page, server, app.id, `&tab=objects&object=${US}/Service/drawer/cart`);
  const drawer = page.getByRole("dialog");
  await expect(drawer).toContainText(/Last read \d+ s ago.*sessionAffinity: None/s);

  // The server's cache does not keep this field.
  await lab.api(US).patch("Service", "drawer", "cart", {
    spec: { sessionAffinity: "ClientIP", sessionAffinityConfig: { clientIP: { timeoutSeconds: 4321 } } },
  });
  await expect(drawer).toContainText("timeoutSeconds: 4321");

  await page.route("**/object?*", failWith(503));
  await expect(drawer.getByRole("alert")).toContainText(/may be out of date. Last read \d+ s ago/);
  await expect(drawer).toContainText("timeoutSeconds: 4321");
  await page.unrouteAll();
  await expect(drawer.getByRole("alert")).toHaveCount(0);

  // Without its Work, nothing puts the Service back.
  for (const { metadata, spec } of await lab.hub.list("Work", { namespace: `karmada-es-${US}` })) {
    const [manifest] = spec.workload.manifests;
    if (manifest.kind === "Service" && manifest.metadata.namespace === "drawer")
      await lab.hub.delete("Work", metadata.namespace, metadata.name);
  }
  await lab.api(US).delete("Service", "drawer", "cart");
  await expect(drawer.getByRole("alert")).toContainText("This object has been deleted");
  await expect(drawer).not.toContainText("timeoutSeconds");
});
