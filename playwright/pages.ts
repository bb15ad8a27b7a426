import { expect } from "@playwright/test";

export const consumer = (page, cluster) => page.getByRole("button", { name: `Consumer ${cluster}:` });

export const diagnosis = (page) => page.getByRole("region", { name: "Diagnosis" });

export const verdict = (page) => page.getByRole("main").getByRole("status").first();

export async function openService(page, server, { namespace, name }, query = "") {
  await page.goto(`${server.origin}/services/${namespace}/${name}?token=${server.token}${query}`);
  await expect(page.getByText("Providers", { exact: true })).toBeVisible();
}

export async function createByForm(page, server, { namespace, name }, providers, consumers) {
  await page.goto(server.link);
  await page.getByRole("link", { name: "Create service" }).click();
  await page.getByLabel("Service", { exact: true }).selectOption(`${namespace}/${name}`);
  for (const [group, clusters] of [
    ["Providers", providers],
    ["Consumers", consumers],
  ]) {
    const boxes = page.getByRole("group", { name: group });
    for (const checked of (await boxes.getByRole("checkbox", { checked: true }).all()).reverse()) await checked.click();
    for (const cluster of clusters) await boxes.getByText(cluster, { exact: true }).click();
  }
  await expect(page.getByRole("region", { name: "YAML" })).toContainText(`name: ${consumers[0]}`);
  await page.getByRole("button", { name: "Create", exact: true }).click();
  await expect(page).toHaveURL(`${server.origin}/services/${namespace}/${name}`);
  await expect(page.getByText("Providers", { exact: true })).toBeVisible();
}

/** Previews and applies, and returns the result for each cluster. */
export async function runSync(page, open = "Sync…", confirm = "Apply and keep in sync") {
  await page.getByRole("button", { name: open, exact: true }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: confirm }).click();
  const results = dialog.getByRole("list", { name: "Results" }).getByRole("listitem");
  await expect(results.first()).toBeVisible();
  const lines = (await results.allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
  await dialog.getByRole("button", { name: "Close" }).click();
  return lines;
}
