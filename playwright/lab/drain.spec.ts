import { expect } from "@playwright/test";
import { DeclaredApp } from "@/lab/declared-app";
import { addressesIn } from "@/tests/support/lab";
import { applyBatch, batchResults } from "../pages";
import { AP, EU, test, US } from "./fixtures";

test.use({ labOptions: { reacting: { notReadyAfterMs: 2000 } } });

test("a dead cluster is drained from its problem, marked on every page, and restored", async ({
  page,
  lab,
  server,
}) => {
  const share = async (name, pods) =>
    (await DeclaredApp.deploy(lab, { namespace: "shop", name, pods, serviceIn: [] })).share({
      providers: Object.keys(pods),
      consumers: [US],
    });
  const cart = await share("cart", { [EU]: 2, [AP]: 1 });
  await share("alone", { [EU]: 1 });
  const before = await addressesIn(cart, US);
  const [dialog, banner] = [page.getByRole("dialog"), page.getByRole("list", { name: "Drained clusters" })];
  await page.goto(server.link);
  await lab.stopApiserver(EU);
  const problems = page.getByRole("region", { name: "Problems" });
  await expect(problems).toContainText("eu-west is not ready");

  await problems.getByRole("button", { name: "Drain eu-west…" }).click();
  await expect(dialog.getByRole("region", { name: "Skipped" })).toContainText(/its only provider.*shop \/ alone/);
  await expect(dialog).toContainText(/shop \/ cart us-east keeps 1 live endpoint, and loses 2\./);
  lab.fleet.stop("dispatch");
  await dialog.getByRole("button", { name: "Apply to 1 service" }).click();
  await expect(page.getByText("1 of them still uses its endpoints")).toBeVisible();
  await expect(dialog).toContainText("0 of 1");
  expect(await addressesIn(cart, US)).toEqual(before);
  lab.fleet.start("dispatch");
  await expect(batchResults(page)).toHaveText([/Done.*cart.*No endpoint of eu-west is left in us-east/]);
  expect(await addressesIn(cart, US)).toEqual((await cart.pods(AP)).map(({ status }) => status.podIP));

  for (const path of ["/matrix", "/topology", "/services/shop/cart", "/clusters", `/clusters/${EU}`]) {
    await page.goto(server.origin + path);
    await expect(banner).toContainText(
      /eu-west is drained from 1 service\. It still provides 1 service\. Drained by admin, \d+ s ago/,
    );
  }
  await expect(page.getByRole("main").getByText("Partly drained")).toBeVisible();
  await page.getByRole("main").getByRole("button", { name: "Restore eu-west…" }).click();
  await expect(dialog).toContainText("eu-west is not ready, so its endpoints may be dead");
  await expect(dialog.getByRole("button", { name: "Apply to 0 services" })).toBeDisabled();
  await dialog.getByRole("button", { name: "Cancel" }).click();

  await lab.startApiserver(EU);
  await expect(page.getByRole("main").getByText("Ready", { exact: true })).toBeVisible();
  await banner.getByRole("button", { name: "Restore eu-west…" }).click();
  await expect(dialog).toContainText("eu-west provides 2 ready endpoints again.");
  await applyBatch(page, 1);
  await expect(batchResults(page)).toHaveText([/Done.*cart.*All 2 endpoints of eu-west are back in us-east/]);
  expect(await addressesIn(cart, US)).toEqual(before);
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(banner).toHaveCount(0);
});
