// A key press, a click or a change that comes while a request is pending must not be lost.
import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { openService } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const share = async (lab, namespace, name) =>
  (
    await (await App.deploy(lab, { namespace, name, pods: { [EU]: 1 } })).share({ providers: [EU], consumers: [US] })
  ).carry();

/** Lets the server answer at once, but keeps the answer from the page until `release` is called. */
async function hold(page, url) {
  const held = {};
  const released = new Promise((resolve) => {
    held.release = resolve;
  });
  await page.route(url, async (route) => {
    const response = await route.fetch();
    held.answered = true;
    await released;
    await route.fulfill({ response });
  });
  return { release: held.release, answered: () => expect.poll(() => held.answered).toBe(true) };
}

test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

test.describe("the palette", () => {
  const SEARCH = "**/api/v1/search?*";
  const selected = (page) => page.getByRole("option", { selected: true }).filter({ visible: true });
  const open = (page) => page.getByRole("button", { name: "Go to a service" }).click();

  test.beforeAll(async ({ lab, server }) => {
    await Promise.all(["a-till", "b-till", "till"].map((name) => share(lab, "slow", name)));
    await expect.poll(async () => (await (await server.get("/search?q=till")).json()).hits).toHaveLength(3);
  });
  test.beforeEach(({ page, server }) => page.goto(server.link));

  test("keeps an Enter that comes before any hit", async ({ page }) => {
    const search = await hold(page, SEARCH);
    await open(page);
    await page.keyboard.type(`${AP}\n`);
    search.release();
    await expect(page).toHaveURL(/\/clusters\/ap-south$/);
  });

  test("gives an early Enter to the best hit of all the letters", async ({ page }) => {
    await open(page);
    await page.keyboard.type("til");
    await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/a-till/, /b-till/, /slow\/till/]);
    await page.keyboard.press("ArrowDown");
    await expect(selected(page)).toContainText("b-till");
    const search = await hold(page, SEARCH);
    await page.keyboard.type("l\n");
    search.release();
    await expect(page).toHaveURL(/\/slow\/till$/);
  });

  test("forgets an early Enter when typing goes on, and follows a click on a hit that it shows", async ({ page }) => {
    const first = await hold(page, SEARCH);
    await open(page);
    await page.keyboard.type("ti\nl");
    first.release();
    await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/a-till/, /b-till/, /slow\/till/]);
    await hold(page, SEARCH);
    await page.keyboard.type("l");
    await page.getByRole("option", { name: "b-till" }).click();
    await expect(page).toHaveURL(/\/slow\/b-till$/);
  });
});

test("a change during a view's first fetch is shown", async ({ page, lab, server }) => {
  const app = await share(lab, "first-fetch", "cart");
  await page.addInitScript(() => {
    window.events = [];
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => window.events.push(data));
      }
    };
  });
  await page.goto(server.link);
  const row = page.getByRole("row", { name: "first-fetch / cart" });
  await page.getByLabel("Namespace").selectOption("first-fetch");
  await expect(row).toContainText(/Healthy.*1 of 1/);
  await page.waitForFunction(() => window.events.length > 0);

  const list = await hold(page, "**/api/v1/services?*q=cart*");
  await page.getByRole("searchbox").fill("cart");
  await list.answered();
  await page.evaluate(() => window.events.splice(0));
  await lab.hub.patch("MultiClusterService", app.id.namespace, app.id.name, {
    spec: { consumerClusters: [{ name: US }, { name: "nowhere" }] },
  });
  await page.waitForFunction(() => window.events.join().includes("first-fetch/cart"));
  list.release();
  await expect(row).toContainText("nowhere");
});

test.describe("a link is followed although the form hears from the server meanwhile", () => {
  async function leaveWhile(page, options, shown) {
    const next = await hold(page, "**/clusters?_rsc=*");
    await page.getByRole("link", { name: "Clusters" }).click();
    await next.answered();
    options.release();
    await expect(shown).toBeVisible();
    next.release();
    await expect(page).toHaveURL(/\/clusters$/);
  }
  const provider = (page) => page.getByRole("group", { name: "Providers" }).getByRole("checkbox", { checked: true });

  test("with providers to suggest", async ({ page, lab, server }) => {
    await App.deploy(lab, { namespace: "leave", name: "new", pods: { [EU]: 1 } });
    const options = await hold(page, "**/api/v1/form-options?service=leave*");
    await page.goto(`${server.origin}/create?token=${server.token}&namespace=leave&name=new`);
    await leaveWhile(page, options, provider(page));
  });

  test("with the service to edit", async ({ page, lab, server }) => {
    const app = await share(lab, "leave", "old");
    await openService(page, server, app.id);
    const options = await hold(page, "**/api/v1/form-options?*");
    await page.getByRole("link", { name: "Edit" }).click();
    await options.answered();
    await leaveWhile(page, options, provider(page));
  });
});
