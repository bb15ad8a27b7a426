import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { consumer, diagnosis, openService, runSync } from "../pages";
import { EU, test, US } from "./fixtures";

const OWNER = "fairlead.dev/owner";

test("a copy of another control plane is named, and adopted only when that is ticked", async ({
  page,
  lab,
  server,
}) => {
  const app = await App.deploy(lab, { namespace: "shop", name: "cart", pods: { [EU]: 2 } });
  await app.share({ providers: [EU], consumers: [US], gate: false });
  await openService(page, server, app.id);
  await runSync(page);
  const copy = async () => (await app.slices(US)).find(({ metadata }) => OWNER in metadata.annotations).metadata;
  const { name, uid, annotations } = await copy();
  await lab.api(US).patch("EndpointSlice", "shop", name, { metadata: { annotations: { [OWNER]: "old-uid" } } });
  await app.scale(EU, 3);
  await expect(diagnosis(page)).toContainText("another control plane (old-uid)");

  await page.getByRole("button", { name: "Sync…" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("region", { name: US })).toContainText("Fairlead neither updates nor removes");
  await dialog.getByRole("checkbox", { name: /^Adopt/ }).check();
  await expect(dialog.getByRole("region", { name: US })).toContainText(`Adopt EndpointSlice ${name}`);
  expect((await copy()).annotations[OWNER]).toBe("old-uid");

  await dialog.getByRole("button", { name: "Apply and keep in sync" }).click();
  await expect(dialog.getByRole("list", { name: "Results" })).toContainText("Adopted 1 copy.");
  expect(await copy()).toMatchObject({ uid, annotations: { [OWNER]: annotations[OWNER] } });
  await page.keyboard.press("Escape");
  await expect(consumer(page, US)).toContainText("3 of 3");
});
