import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { bind, grantRoles } from "@/tests/support/roles";
import { serveTeam } from "@/tests/support/team";
import { consumer, interactive, previewBatch, runSync } from "../pages";
import { EU, test, US } from "./fixtures";

test("a viewer's controls name the missing right, and an editor's work", async ({ page, lab, server: _engine }) => {
  for (const namespace of ["mine", "theirs"])
    await (await App.deploy(lab, { namespace, name: "cart", pods: { [EU]: 1 } })).share({
      providers: [EU],
      consumers: [US],
      gate: false,
    });
  await grantRoles(lab.hub, "users-control-plane");
  // A console remembers a user's rights for a while, so each role gets a new one.
  async function signedIn(visit) {
    const team = await serveTeam(lab);
    try {
      await page.context().clearCookies();
      await page.goto(team.url);
      await page.getByLabel("Kubernetes token").fill(lab.credentials.tokens.guest);
      await page.keyboard.press("Enter");
      await expect(page.getByRole("row").getByRole("link", { name: "/" })).toHaveText(["mine / cart"]);
      await interactive(page);
      await page.getByRole("link", { name: "mine / cart" }).click();
      await visit();
    } finally {
      await team.stop();
    }
  }

  await bind(lab.hub, "fairlead-viewer", "mine");
  await signedIn(async () => {
    for (const [name, verb] of [
      ["Edit", "patch"],
      ["Delete…", "delete"],
      ["Sync…", "patch"],
    ]) {
      const button = page.getByRole("button", { name, exact: true });
      await expect(button).toBeDisabled();
      await expect(button).toHaveAccessibleDescription(
        `You lack the right to ${verb} multiclusterservices cart in mine.`,
      );
    }
    const lack = "No right to get clusters/proxy";
    await expect(consumer(page, US)).toContainText(lack);
    await expect(page.getByRole("group", { name: `Provider ${EU}` })).toContainText(lack);
    await expect(page.getByRole("listitem", { name: "Delivered" })).toContainText(lack);
    await expect(page.getByRole("tabpanel")).toContainText(`${lack}, so what is in ${EU} and ${US} is not known.`);
    await expect(page.getByRole("main").getByText(/^(\?|Not read)$/)).toHaveCount(0);

    // The console's own credentials may write, and must not be used.
    await page.getByRole("navigation").getByRole("link", { name: "Services" }).click();
    await page.getByLabel("Select mine/cart").check();
    await previewBatch(page, "Add a cluster…", "Add a consumer", EU);
    await expect(page.getByRole("region", { name: "Skipped" })).toContainText(/"guest" cannot .*mine \/ cart/);
  });

  await Promise.all([bind(lab.hub, "fairlead-editor", "mine"), bind(lab.hub, "fairlead-member-viewer")]);
  await signedIn(async () => {
    await runSync(page);
    await expect(consumer(page, US)).toContainText("1 of 1");
  });
});
