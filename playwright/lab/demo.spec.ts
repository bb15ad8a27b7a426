import { PassThrough } from "node:stream";
import { expect } from "@playwright/test";
import { readyEndpoints } from "@/core/objects/slices";
import { stageDemoFleet } from "@/lab/demo/fleet";
import { failOnEnter } from "@/lab/demo/outage";
import { chooseClusters, createByForm, diagnosis, openService, submitForm } from "../pages";
import { AP, EU, test, US } from "./fixtures";

test.use({ labOptions: { reacting: true } });
test.beforeAll(async ({ lab }) => {
  test.setTimeout(180_000);
  await stageDemoFleet(lab);
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const expectHealthy = (page) =>
  expect(page.getByRole("main").getByText("Healthy", { exact: true }).first()).toBeVisible();

const endpointsIn = async (lab, cluster, namespace, name) =>
  readyEndpoints(
    await lab.api(cluster).list("EndpointSlice", { namespace, labelSelector: `kubernetes.io/service-name=${name}` }),
  ).length;

async function edit(page, consumers) {
  await page.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("group", { name: "Consumers" })).toBeVisible();
  await chooseClusters(page, "Consumers", consumers);
  await expect(page.getByRole("region", { name: "Diff" })).toContainText(consumers[0]);
  await submitForm(page, "Save");
}

async function remove(page) {
  await button(page, "Delete…").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: "Delete", exact: true })).toBeEnabled();
  await submitForm(page, "Delete");
}

test("the demo's faults stand, each for its own cause", async ({ server }) => {
  const faults = {
    "shop/cart": "slice-missing",
    "shop/checkout": "controller-not-running",
    "mail/relay": "slices-stale",
    "geo/tiles": "slices-not-collected",
    "search/indexer": "pods-not-ready",
    "search/suggest": "derived-service-not-delivered",
    "docs/render": "port-name-mismatch",
    "payments/cards": "network-policy-blocks",
  };
  const reportOf = async (path) => (await server.get(`/services/${path}`)).json();
  for (const [path, code] of Object.entries(faults))
    await expect
      .poll(() => reportOf(path), { message: path })
      .toMatchObject({
        health: expect.stringMatching(/broken|degraded/),
        findings: expect.arrayContaining([expect.objectContaining({ code, rootCause: true })]),
      });
  for (const path of ["shop/catalog", "media/thumbnails", "identity/sessions", "billing/invoices", "data/ledger"])
    await expect.poll(async () => (await reportOf(path)).health, { message: path }).toBe("healthy");
  // mail/relay lacks no endpoint, and Sync never removes its dead ones.
  const isSyncOffered = async (path) => (await reportOf(path)).findings[0].syncCanCure;
  expect([await isSyncOffered("shop/cart"), await isSyncOffered("mail/relay")]).toEqual([true, false]);
});

test("the repair of docs/render ends healthy", async ({ page, lab, server }) => {
  await openService(page, server, { namespace: "docs", name: "render" });
  await diagnosis(page).getByRole("button", { name: "Copy the Service's ports" }).click();
  await button(page, "Apply").click();
  await expectHealthy(page);
  expect((await lab.api(US).get("Service", "docs", "derived-render")).spec.ports).toMatchObject([{ name: "http" }]);
});

for (const { goal, id, called, endpoints } of [
  { goal: "Reach a Service", id: { namespace: "shop", name: "reviews" }, called: "reviews", endpoints: 3 },
  { goal: "Export and import", id: { namespace: "media", name: "uploads" }, called: "derived-uploads", endpoints: 2 },
])
  test(`"${goal}" by form ends healthy, and its edit and deletion are followed`, async ({ page, lab, server }) => {
    const arrived = (cluster) => endpointsIn(lab, cluster, id.namespace, called);
    await createByForm(page, server, id, { goal, consumers: [EU] });
    await expect.poll(() => arrived(EU)).toBe(endpoints);
    await expectHealthy(page);

    await edit(page, [AP]);
    await expect.poll(() => arrived(AP)).toBe(endpoints);
    await expect.poll(() => arrived(EU)).toBeLessThan(endpoints);
    await expect(button(page, "Delete…")).toBeVisible();
    await expectHealthy(page);

    await remove(page);
    await expect.poll(() => arrived(AP)).toBe(0);
    await expect.poll(async () => (await server.get(`/services/${id.namespace}/${id.name}`)).status).toBe(404);
  });

test("Enter makes a member fail and return, and its drain and restore both finish", async ({ page, lab, server }) => {
  const [terminal, ended, dialog] = [new PassThrough(), new AbortController(), page.getByRole("dialog")];
  const hasCopyOfUs = async () =>
    (await lab.api(EU).list("EndpointSlice", { namespace: "shop" })).some(({ metadata }) =>
      metadata.name.startsWith(`${US}-catalog`),
    );
  async function apply(action) {
    await button(page, `${action} ${US}…`).click();
    await dialog.getByRole("button", { name: "Apply to 3 services" }).click();
    await expect(dialog).toContainText("3 done");
    await page.keyboard.press("Escape");
  }
  failOnEnter(lab, terminal, ended.signal);
  await page.goto(server.link);
  const problems = page.getByRole("region", { name: "Problems" });
  expect(await hasCopyOfUs()).toBe(true);

  terminal.write("\n");
  await expect(problems).toContainText(`${US} is not ready`);
  await apply("Drain");
  expect(await hasCopyOfUs()).toBe(false);

  terminal.write("\n");
  await expect(problems).not.toContainText(new RegExp(`${US} (is not ready|cannot be read)`), { timeout: 90_000 });
  await apply("Restore");
  expect(await hasCopyOfUs()).toBe(true);
  await expect(problems).toContainText(/Feature gate\s*: on/);
  ended.abort();
});
