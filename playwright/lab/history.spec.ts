import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DeclaredApp } from "@/lab/declared-app";
import { Database } from "@/server/history/database";
import { diagnosis, openService, verdict } from "../pages";
import { EU, test, US } from "./fixtures";

test.use({ labOptions: { reacting: { leaseSeconds: 6 } } });

const share = async (lab, namespace, name) =>
  (await DeclaredApp.deploy(lab, { namespace, name, pods: { [EU]: 2 }, serviceIn: [] })).share({
    providers: [EU],
    consumers: [US],
  });

const select = (lab, { id }, app) => lab.hub.patch("Service", id.namespace, id.name, { spec: { selector: { app } } });

test("a bad edit is named beside its finding, marked on the chart, and told in the history", async ({
  page,
  context,
  lab,
  server,
}) => {
  const app = await share(lab, "edits", "cart");
  await openService(page, server, app.id, "&tab=timeline");
  const chart = page.getByRole("img", { name: `Live in ${US}` });
  await expect(chart).toHaveAccessibleName(/2$/);
  const marks = chart.locator(".recharts-reference-line");
  const marksBefore = await marks.count();

  await select(lab, app, "typo");
  const leadUp = diagnosis(page).getByRole("list", { name: "What changed just before" });
  await leadUp.getByText("Service edits/cart was changed").click();
  await expect(leadUp).toContainText(/-\s+app: cart\+\s+app: typo/);
  await expect(chart).toHaveAccessibleName(/2, then 0$/);
  await expect.poll(() => marks.count()).toBeGreaterThan(marksBefore);
  await expect(chart).toContainText(/\d\d:\d\d/);

  await page.getByRole("link", { name: "Its problems in the history" }).click();
  const problem = page.getByRole("button", { name: /The selector matches no Pod/ });
  await expect(problem).toContainText("Still open");
  await problem.click();
  const now = await page.getByRole("link", { name: "See it as it is now" }).getAttribute("href");
  await select(lab, app, "cart");
  await expect(problem).toContainText(/Cleared after|took its place/);
  await page.reload();
  await expect(problem).toHaveAttribute("aria-expanded", "true");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^## History of .*\+ +app: typo.*matches no Pod.*End of: .*/s,
  );

  await page.getByLabel("Sort of entry").selectOption("Changes");
  await expect(page).toHaveURL(/type=change/);
  await expect(problem).toHaveCount(0);
  const box = await page.getByRole("img", { name: /^Services with a problem/ }).boundingBox();
  await page.mouse.move(box.x + 200, box.y + 50, { steps: 3 });
  await expect(page.locator(".recharts-tooltip-wrapper")).toContainText("UTC");
  await page.mouse.down();
  await page.mouse.move(box.x + 700, box.y + 50, { steps: 5 });
  await expect(page.locator(".recharts-reference-area").last()).toBeVisible();
  await page.mouse.up();
  await expect(page).toHaveURL(/from=.*&to=/);
  await expect(page.getByLabel("From, in UTC")).not.toHaveValue("");

  // An alert's link outlives its problem.
  await page.goto(server.origin + now);
  await page.getByRole("link", { name: "See how it ended" }).click();
  await expect(problem).toBeVisible();
  await page.getByRole("link", { name: "Topology" }).click();
  await expect(page.getByRole("img", { name: "Services with a problem: at most 1 at once" })).toBeVisible();

  await lab.hub.delete("MultiClusterService", "edits", "cart");
  await page.goto(`${server.origin}/services/edits/cart`);
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText(
    "MultiClusterService edits/cart was deleted",
  );
});

test("a locked history says so, and leaves the rest of the page live", async ({ page, lab, serve }) => {
  const [app, folder] = [await share(lab, "locked", "cart"), join(lab.folder, `history-${Date.now()}`)];
  const server = await serve("--kubeconfig", lab.kubeconfig, "--state-dir", folder);
  await openService(page, server, app.id, "&tab=timeline");
  await expect(page.getByRole("img", { name: `Live in ${US}` })).toHaveAccessibleName(/2$/);
  const other = new Database(join(folder, readdirSync(folder)[0], "history.db"));
  await expect(() => other.script("BEGIN EXCLUSIVE")).toPass();
  await app.scale(EU, 3);
  await expect(page.getByRole("tabpanel")).toContainText(/This history is not current.*has locked/);
  await expect(verdict(page)).toContainText("all 3 ready endpoints");
  await expect(page.getByRole("banner").getByText("Live", { exact: true })).toBeVisible();
  other.script("COMMIT");
  other.close();
  await expect(page.getByRole("img", { name: `Live in ${US}` })).toHaveAccessibleName(/3$/);
  await expect(page.getByText(/has locked/)).toHaveCount(0);
});
