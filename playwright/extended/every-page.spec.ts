import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { CONTROL_PLANE } from "@/lab/lab";
import { App } from "@/lab/stage";
import { isRecording } from "@/tests/support/history";
import { EU, test, US } from "../lab/fixtures";
import { alert, openService, previewBatch, verdict } from "../pages";

test("what keeps Fairlead from the control plane is on every page", async ({ page, lab, serve }) => {
  for (const [args, message] of [
    [[`${lab.kubeconfig}.none`], /There is no kubeconfig.*--kubeconfig/],
    [[lab.kubeconfig, "--context", `guest@${CONTROL_PLANE}`], /Forbidden \(403\).*Grant/],
    [[lab.kubeconfig, "--context", EU], /not a Karmada control plane.*--context/],
  ]) {
    const server = await serve("--kubeconfig", ...args);
    for (const path of ["/", "/matrix", "/topology", "/clusters", "/history", "/create", "/services/shop/cart"]) {
      await page.goto(`${server.origin}${path}?token=${server.token}`);
      await expect(alert(page)).toHaveText(message);
    }
    await expect.poll(() => server.output().replaceAll("\n", " ")).toMatch(message);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`every page fits 390 px, and axe finds nothing, in the ${colorScheme} scheme`, async ({ page, lab, server }) => {
    // The pages list the service's creation only if the history has begun by then.
    await expect.poll(() => isRecording(server)).toBe(true);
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
    await expect(page.getByRole("list", { name: "What changed just before" })).toContainText("was created");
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
      `/topology?view=grid&from=${EU}&to=${US}`,
      `/topology?view=table&cluster=${EU}&tab=what-if`,
      "/clusters",
      `/clusters/${US}`,
      "/history",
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
    await page.goto(`${server.origin}${form}`);
    await page.getByRole("combobox", { name: "Service" }).click();
    await check();
    await page.goto(server.origin);
    await page.getByLabel(`Select axe/${colorScheme}`).check();
    await check();
    await previewBatch(page, "Add a cluster…", "Add a consumer", EU);
    await expect(page.getByRole("region", { name: "To change" })).toBeVisible();
    await check();
    await page.goto(server.origin);
    await page.getByRole("button", { name: "Go to a service" }).click();
    await expect(page.getByRole("option").first()).toBeVisible();
    await check();
  });
}
