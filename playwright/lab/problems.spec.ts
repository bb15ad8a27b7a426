import { expect } from "@playwright/test";
import { DeclaredApp } from "@/lab/declared-app";
import { EU, test, US } from "./fixtures";

test.use({ labOptions: { reacting: { leaseSeconds: 6 } } });

const NAMES = ["a", "b", "c", "d", "e", "f", "g"];

test("an outage opens the Services page as one problem, and the header counts it until it is cured", async ({
  page,
  lab,
  server,
}) => {
  const apps = [];
  for (const name of NAMES) {
    const app = await DeclaredApp.deploy(lab, { namespace: "shop", name, pods: { [EU]: 1 }, serviceIn: [] });
    apps.push(await app.share({ providers: [EU], consumers: [US] }));
  }
  const [header, problems] = [page.getByRole("banner"), page.getByRole("region", { name: "Problems" })];
  await page.goto(server.link);
  await expect(header).toContainText("No problems");
  await expect(problems.getByRole("button", { name: /Controllers\s*: up/ })).toBeVisible();

  lab.fleet.stop("controllers");
  await expect(problems).toContainText("karmada-controller-manager is down");
  await expect(problems).toContainText("No service is hit yet");
  for (const app of apps) await app.restart(EU);
  await expect(problems.getByRole("heading")).toHaveText("1 problem in 7 services");
  await expect(problems).toContainText("7 services have no endpoint that is known to be alive in us-east.");
  await problems.getByRole("button", { name: "2 more" }).click();
  await expect(problems.getByRole("link", { name: "shop /" })).toHaveText(NAMES.map((name) => `shop / ${name}`));

  await problems.getByRole("button", { name: /Controllers\s*: down/ }).click();
  await expect(page.getByRole("dialog")).toContainText(
    "Nobody renews its Lease karmada-system/karmada-controller-manager.",
  );
  await page.keyboard.press("Escape");
  await problems.getByRole("link", { name: "shop / g" }).click();
  await expect(page).toHaveURL(/\/services\/shop\/g\?consumer=us-east$/);
  await expect(header).toContainText("1 problem");

  lab.fleet.start("controllers");
  await expect(header).toContainText("No problems");

  lab.proxy.runAggregatedApiserver(false);
  await expect(header).toContainText("1 problem");
  await expect(header.getByText("Live", { exact: true })).toHaveCount(0);
  await header.getByRole("link", { name: "1 problem" }).click();
  await expect(problems).toContainText("karmada-aggregated-apiserver is down");
  lab.proxy.runAggregatedApiserver(true);
  await expect(header.getByText("Live", { exact: true })).toBeVisible();
  await expect(problems.getByRole("heading")).toHaveText("No problems");
});
