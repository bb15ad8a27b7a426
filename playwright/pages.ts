import { expect } from "@playwright/test";

export const consumer = (page, cluster) => page.getByRole("button", { name: `Consumer ${cluster}:` });

export const diagnosis = (page) => page.getByRole("region", { name: "Diagnosis" });

export const verdict = (page) => page.getByRole("main").getByRole("status").first();

export const alert = (page) => page.getByRole("main").getByRole("alert");

/** Waits until React has hydrated the page. An earlier click would be lost, and a test clicks sooner than any user. */
export async function interactive(page) {
  await page.waitForLoadState();
  await page.waitForFunction(
    () =>
      // The sign-in and refusal pages have no React and no navigation bar.
      !document.querySelector("nav") ||
      [...document.querySelectorAll("main :is(a, button, input, select)")].every((element) =>
        Object.keys(element).some((key) => key.startsWith("__reactProps")),
      ),
  );
}

export async function openService(page, server, { namespace, name }, query = "") {
  await page.goto(`${server.origin}/services/${namespace}/${name}?token=${server.token}${query}`);
  await expect(page.getByText("Providers", { exact: true })).toBeVisible();
}

export const checks = (page) => page.getByRole("list", { name: "Checks" }).getByRole("listitem");

export async function chooseClusters(page, group, clusters) {
  for (const label of await page.getByRole("group", { name: group }).locator("label[title]").all()) {
    await label.getByRole("checkbox").setChecked(clusters.includes(await label.getAttribute("title")));
  }
}

export const confirmation = (page) => page.getByRole("region", { name: "Confirmations" });

/** Types a name into a picker, and takes it from the list. */
export async function pick(page, label, name) {
  await page.getByRole("combobox", { name: label, exact: true }).fill(name);
  await page.getByRole("option", { name: new RegExp(`^${name}( |$)`) }).click();
}

/** Fills the form, and leaves the providers as they are suggested. */
export async function fillForm(
  page,
  server,
  { namespace, name },
  { goal = "Reach a Service", providers, consumers, tick = [] },
) {
  await page.goto(server.link);
  await page.getByRole("link", { name: "Create service" }).click();
  await page.getByRole("radio", { name: goal }).check();
  await pick(page, "Namespace", namespace);
  await pick(page, "Service", name);
  await expect(
    page.getByRole("group", { name: "Providers" }).getByRole("checkbox", { checked: true }).first(),
  ).toBeVisible();
  if (providers) await chooseClusters(page, "Providers", providers);
  if (consumers) await chooseClusters(page, "Consumers", consumers);
  for (const option of tick) await page.getByRole("checkbox", { name: option }).check();
  await expect(page.getByRole("region", { name: "YAML" })).toBeVisible();
  await expect(page.getByText("Checking…")).toHaveCount(0);
}

/** Ticks every warning, and submits. */
export async function submitForm(page, button = "Create") {
  await expect(page.getByText("Checking…")).toHaveCount(0);
  for (const tick of await page.getByLabel("Go ahead all the same").all()) await tick.check();
  await page.getByRole("button", { name: button, exact: true }).click();
}

export async function createByForm(page, server, id, choices) {
  await fillForm(page, server, id, choices);
  await submitForm(page);
  // The warning about the feature gate appears once an earlier test's service has gone unaccepted for 20 s. If that moment
  // falls between the review and the click, the form rightly asks again.
  const gateWarning = checks(page).filter({ hasText: "The MultiClusterService feature gate seems to be off" });
  const askedAgain = gateWarning.getByRole("checkbox", { checked: false });
  const servicePage = new RegExp(`/services/${id.namespace}/${id.name}`);
  await expect.poll(async () => servicePage.test(page.url()) || (await askedAgain.isVisible())).toBe(true);
  if (await askedAgain.isVisible()) await submitForm(page);
  await expect(page).toHaveURL(servicePage);
  await expect(verdict(page)).toBeVisible();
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

/** Starts an action on the selected rows that needs a cluster. */
export async function previewBatch(page, open, action, cluster) {
  await page.getByRole("button", { name: open }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Action").selectOption(action);
  await dialog.getByRole("combobox", { name: "Cluster" }).click();
  await page.keyboard.press("Escape");
  await expect(dialog.getByRole("listbox")).toBeHidden();
  await pick(dialog, "Cluster", cluster);
  await dialog.getByRole("button", { name: "Preview" }).click();
}

export const batchResults = (page) => page.getByRole("list", { name: "Results" }).getByRole("listitem");

/** Applies a previewed action to this many services, and waits for its end. */
export async function applyBatch(page, count) {
  await page.getByRole("button", { name: `Apply to ${count} service` }).click();
  await expect(page.getByRole("button", { name: "Close" })).toBeVisible();
}
