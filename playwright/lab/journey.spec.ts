import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { consumer, createByForm, diagnosis, openService, runSync, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

test("a gap is shown, explained, synced and followed", async ({ page, lab, server }) => {
  const app = await (await App.deploy(lab, { namespace: "shop", name: "cart", pods: { [EU]: 2, [US]: 2 } })).share({
    providers: [EU, US],
    consumers: [EU, US],
    gate: false,
  });
  const both = async (figure) => {
    for (const cluster of [EU, US]) await expect(consumer(page, cluster)).toContainText(figure);
  };
  await openService(page, server, app.id);
  await both("2 of 4");
  await expect(verdict(page)).toContainText(
    /No endpoint crosses clusters: .* each have only their own 2 of 4\..*feature gate/,
  );
  await expect(diagnosis(page)).toContainText("--feature-gates=MultiClusterService=true");
  await expect(page.getByRole("table", { name: "Endpoints" }).getByText("missing")).toHaveCount(4);

  await page.getByRole("button", { name: "Preview a fix by Sync" }).click();
  const [pod] = await app.pods(US);
  await expect(page.getByRole("dialog").getByRole("region", { name: EU })).toContainText(`+ ${pod.status.podIP}`);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await app.slices(EU)).toHaveLength(1);

  expect(await runSync(page)).toEqual([`Done ${EU} Created 1 copy.`, `Done ${US} Created 1 copy.`]);
  await both("4 of 4");
  await expect(diagnosis(page)).toContainText(/Delivered by Fairlead\. Last synced \d+ s ago/);

  await app.scale(US, 1);
  await both("3 of 3");
  expect(await runSync(page, "Stop syncing…", "Stop syncing")).toEqual([
    `Done ${EU} Deleted 1 copy.`,
    `Done ${US} Deleted 1 copy.`,
  ]);
  await expect(consumer(page, US)).toContainText("1 of 3");
});

test("a service is created by form, and Sync brings its Service and endpoints", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "shop", name: "reviews", pods: { [EU]: 2 }, serviceIn: [] });
  await createByForm(page, server, app.id, { consumers: [US, AP] });
  expect((await lab.hub.get("MultiClusterService", "shop", "reviews")).spec).toMatchObject({
    types: ["CrossCluster"],
    providerClusters: [{ name: EU }],
    consumerClusters: [{ name: AP }, { name: US }],
  });
  await runSync(page);
  await expect(verdict(page)).toContainText("ap-south and us-east have all 2 ready endpoints.");
});

test("a plan that has changed in kind is asked about again", async ({ page, lab, server }) => {
  const app = await (await App.deploy(lab, { namespace: "shop", name: "moving", pods: { [EU]: 1 } })).share({
    providers: [EU],
    consumers: [US],
    gate: false,
  });
  await openService(page, server, app.id);
  await page.getByRole("button", { name: "Sync…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("region", { name: US })).toContainText("Create Service");
  await app.share({ providers: [EU], consumers: [US, AP], gate: false });
  await expect(page.locator(`[aria-label^="Consumer ${AP}"]`)).toBeAttached();

  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(dialog.getByRole("alert")).toContainText("The plan has changed");
  await expect(dialog.getByRole("region", { name: AP })).toContainText("Create Service");
  expect((await lab.hub.get("MultiClusterService", "shop", "moving")).metadata.annotations).toEqual({});
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(dialog.getByText("Done")).toHaveCount(2);
});

test("the list sorts problems first, filters by the URL, and is live", async ({ page, lab, server }) => {
  const share = async (name) =>
    (
      await (
        await App.deploy(lab, { namespace: "media", name, pods: { [EU]: 1 } })
      ).share({ providers: [EU], consumers: [US] })
    ).carry();
  const [, video] = await Promise.all([share("audio"), share("video")]);
  await page.goto(`${server.link}&namespace=media`);
  const rows = page.getByRole("table", { name: "Services" }).locator("tbody tr");
  await expect(rows).toHaveText([/Healthy.*audio.*1 of 1/, /Healthy.*video/]);
  await video.deleteCopies(US);
  await expect(rows).toHaveText([/Broken.*video.*0 of 1/, /Healthy.*audio/]);
  await page.getByRole("searchbox").fill("slice-missing");
  await expect(rows).toHaveText([/video/]);
  await page.reload();
  await page.getByRole("button", { name: "0 healthy" }).click();
  await expect(page.getByText("No service matches")).toBeVisible();
});
