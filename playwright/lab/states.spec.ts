import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { CONTROL_PLANE } from "@/lab/lab";
import { boundWork, failedStatus } from "@/lab/shapes/karmada";
import { App } from "@/lab/stage";
import { consumer, diagnosis, openService, verdict } from "../pages";
import { EU, test, US } from "./fixtures";

const alert = (page) => page.getByRole("main").getByRole("alert");

test("what keeps Fairlead from the control plane is on every page", async ({ page, lab, serve }) => {
  for (const [args, message] of [
    [[`${lab.kubeconfig}.none`], /There is no kubeconfig.*--kubeconfig/],
    [[lab.kubeconfig, "--context", `guest@${CONTROL_PLANE}`], /Forbidden \(403\).*Grant/],
    [[lab.kubeconfig, "--context", EU], /not a Karmada control plane.*--context/],
  ]) {
    const server = await serve("--kubeconfig", ...args);
    for (const path of ["/", "/matrix", "/topology", "/clusters", "/create", "/services/shop/cart"]) {
      await page.goto(`${server.origin}${path}?token=${server.token}`);
      await expect(alert(page)).toHaveText(message);
    }
    await expect.poll(() => server.output().replaceAll("\n", " ")).toMatch(message);
  }
});

test("a missing token, a missing service and a server that is gone each say so", async ({ page, lab, serve }) => {
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await page.goto(server.origin);
  await expect(page.getByRole("heading")).toHaveText("The token is missing or wrong.");
  await page.goto(`${server.origin}/services/shop/none?token=${server.token}`);
  await expect(page.getByText("There is no multi-cluster service shop/none.")).toBeVisible();
  await server.stop();
  await expect(alert(page)).toContainText("this page may be out of date");
});

test("a service goes into a ticket as Markdown, and into a snapshot that opens read-only", async ({
  page,
  context,
  lab,
  server,
  serve,
}, info) => {
  const app = await (
    await (
      await App.deploy(lab, { namespace: "ticket", name: "cart", pods: { [EU]: 2 } })
    ).share({ providers: [EU], consumers: [US] })
  ).carry();
  const message = '<img src=x onerror="throw 1"> is invalid';
  await lab.api(US).delete("Service", "ticket", "cart");
  await lab.hub.put({ ...boundWork(US, app.service()), status: failedStatus(message) });
  await openService(page, server, app.id);
  await expect(diagnosis(page).getByRole("blockquote")).toHaveText(message);
  await expect(verdict(page)).toContainText("could not apply the Service");
  const live = await verdict(page).innerText();

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^## ticket\/cart is broken.*`service-not-applied`.*```sh\nkubectl/s);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save snapshot" }).click(),
  ]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  await openService(page, await serve("--snapshot", file), app.id);
  await expect(verdict(page)).toHaveText(live);
  await expect(consumer(page, US)).toContainText("0 of 2");
  await expect(page.getByRole("banner")).toContainText(/Read-only.*Snapshot of \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC/);
  await expect(page.getByRole("button", { name: /Sync/ })).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`every page fits 390 px, and axe finds nothing, in the ${colorScheme} scheme`, async ({ page, lab, server }) => {
    const app = await (await App.deploy(lab, { namespace: "axe", name: colorScheme, pods: { [EU]: 1 } })).share({
      providers: [EU],
      consumers: [US],
      gate: false,
    });
    const check = async () =>
      expect(
        (
          await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze()
        ).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      ).toEqual([]);
    await page.emulateMedia({ colorScheme });
    await openService(page, server, app.id);
    await expect(verdict(page)).toContainText("gate");
    await check();
    await page.getByRole("button", { name: "Sync…" }).click();
    await expect(page.getByText("Create Service")).toBeVisible();
    await check();
    const service = `/services/axe/${colorScheme}`;
    const form = `/create?namespace=axe&name=${colorScheme}&goal=import&providers=${EU},${US}&consumers=*`;
    const tabs = ["findings", "clusters", "timeline", "objects", `objects&object=${EU}/Service/axe/${colorScheme}`].map(
      (tab) => `${service}?tab=${tab}`,
    );
    for (const path of [
      "/",
      "/matrix",
      "/topology",
      "/clusters",
      `/clusters/${US}`,
      form,
      `${service}/edit`,
      ...tabs,
    ]) {
      await page.goto(`${server.origin}${path}`);
      await expect(page.getByText(/^(Reading|Checking)/)).toHaveCount(0);
      await check();
      await page.setViewportSize({ width: 390, height: 800 });
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
      await page.setViewportSize({ width: 1440, height: 950 });
    }
    await page.goto(server.origin);
    await page.getByRole("button", { name: "Go to a service" }).click();
    await expect(page.getByRole("option").first()).toBeVisible();
    await check();
  });
}
