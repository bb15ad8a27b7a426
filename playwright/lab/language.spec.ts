import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { verdict } from "../pages";
import { EU, test, US } from "./fixtures";

test.use({ locale: "zh-CN" });

test("a Chinese browser gets Chinese, live and in a preview, until it asks for English", async ({
  page,
  lab,
  server,
}) => {
  const app = await App.deploy(lab, { namespace: "language", name: "cart", pods: { [EU]: 2 } });
  await app.share({ providers: [EU], consumers: [US], gate: false });
  await page.goto(`${server.origin}/services/language/cart?token=${server.token}`);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(page.getByRole("main")).toContainText("2/2 就绪");
  await app.scale(EU, 3);
  await expect(page.getByRole("main")).toContainText("3/3 就绪");
  await expect(verdict(page)).toContainText("us-east 没有 Service，因此也没有端点。");
  await page.getByRole("button", { name: "同步…" }).click();
  await expect(page.getByRole("dialog")).toContainText("创建 EndpointSlice");
  expect(await page.locator("body").innerText()).not.toMatch(/\b(the|is|has|of|and)\b/);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "语言" }).click();
  await page.getByRole("button", { name: "English" }).click();
  await expect(verdict(page)).toContainText("us-east has no Service, and so no endpoint.");
});
