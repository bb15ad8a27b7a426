import { expect } from "@playwright/test";
import { readyEndpoints } from "@/core/objects/slices";
import { App } from "@/lab/stage";
import { consumer, openService, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

test.use({ viewport: { width: 390, height: 844 } });

/** The text of each node and cell that the reader would have to scroll sideways for. */
const offScreen = (page) =>
  page.locator("header :is(a, button, span), main :is(td, fieldset, button)").evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > innerWidth ? element.textContent : [];
    }),
  );

test("counts and an outage are in view without scrolling sideways", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "phone", name: "cart", pods: { [EU]: 2 } });
  await (await app.share({ providers: [EU], consumers: [US, AP] })).carry();
  await app.deleteCopies(AP);
  const [ready, held] = await Promise.all([EU, US].map(async (each) => readyEndpoints(await app.slices(each)).length));
  const rowIn = (table, name) => page.getByRole("table", { name: table }).getByRole("row", { name });

  await openService(page, server, app.id);
  await expect(consumer(page, AP)).toContainText(`0 of ${ready} live`);
  await expect(consumer(page, US)).toContainText(`${held} of ${ready} live`);
  await expect(rowIn("Endpoints", "missing")).toHaveCount(ready);
  expect(await offScreen(page)).toEqual([]);
  expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(100);
  await page.getByRole("tab", { name: "Clusters" }).click();
  await expect(rowIn("Clusters of the service", AP)).toContainText(`0 of ${ready} live`);
  expect(await offScreen(page)).toEqual([]);

  for (const [cluster, table, shown] of [
    [US, "Consumes", `${held} of ${ready} liveHealthy`],
    [EU, "Provides", `${ready} of ${ready} readyHealthy`],
    [AP, "Consumes", `0 of ${ready} liveBroken`],
  ]) {
    await page.goto(`${server.origin}/clusters/${cluster}`);
    await expect(rowIn(table, "cart")).toContainText(shown);
    expect(await offScreen(page)).toEqual([]);
  }

  await lab.stopApiserver(AP);
  await expect(verdict(page)).toContainText(`${AP} cannot be read`);
  await expect(page.getByText("Cannot be read", { exact: true })).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "Clusters", exact: true }).click();
  await expect(rowIn("Clusters", new RegExp(`^${AP}`)).getByText("Cannot be read")).toBeInViewport({ ratio: 1 });
  expect(await offScreen(page)).toEqual([]);
});
