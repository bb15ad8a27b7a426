import { expect } from "@playwright/test";
import { CONTROL_PLANE } from "@/lab/lab";
import { App } from "@/lab/stage";
import { serveTeam } from "@/tests/support/team";
import { interactive } from "../pages";
import { EU, test, US } from "./fixtures";

test("an open console turns read-only for an outage, says so on every page, and recovers", async ({ page, lab }) => {
  const app = await App.deploy(lab, { namespace: "shop", name: "cart", pods: { [EU]: 1 } });
  await (await app.share({ providers: [EU], consumers: [US] })).carry();
  const team = await serveTeam(lab, { args: ["--outage-access", "1h"] });
  const banner = page.getByRole("alert").filter({ hasText: "This console is read-only" });
  const edit = page.getByRole("link", { name: "Edit", exact: true });
  try {
    await page.goto(team.url);
    await page.getByLabel("Kubernetes token").fill(lab.credentials.tokens.admin);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("row", { name: "cart" })).toContainText("1 of 1 live");
    await interactive(page);

    await lab.stopApiserver(CONTROL_PLANE);
    await expect(banner).toContainText(/since [\d-]+ [\d:]+ UTC.*until [\d-]+ [\d:]+ UTC/);
    await expect(page.getByRole("row", { name: "cart" })).not.toContainText("Healthy");
    for (const path of ["/topology", "/clusters", "/services/shop/cart"]) {
      await page.goto(`${team.url}${path}`);
      await expect(banner).toBeVisible();
    }
    await expect(page.getByRole("heading", { level: 1 })).toContainText("cart");
    await expect(page.getByRole("banner")).toContainText("Not connected");
    await expect(edit).toHaveCount(0);

    await lab.startApiserver(CONTROL_PLANE);
    await expect(banner).toHaveCount(0);
    await expect(edit).toBeVisible();
  } finally {
    await team.stop();
  }
});
