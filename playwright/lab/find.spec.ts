import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { withApiVersion } from "@/lab/api";
import { multiClusterService } from "@/lab/shapes/karmada";
import { App } from "@/lab/stage";
import { consumer, diagnosis, openService, runSync } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const share = async (lab, namespace, name, provider, consumers) =>
  (await App.deploy(lab, { namespace, name, pods: { [provider]: 2 } })).share({ providers: [provider], consumers });

test("one dead agent is one cause, and the matrix and the topology lead to its consumers", async ({
  page,
  lab,
  server,
}) => {
  for (const name of ["one", "two", "three"]) await share(lab, "agent", name, AP, [EU, US]);
  await page.goto(`${server.origin}/clusters/${US}?token=${server.token}`);
  const cause = page
    .getByRole("list", { name: "Causes" })
    .locator("> li", { hasText: "Slices are not collected, in ap-south" });
  await expect(cause).toContainText("3 services");
  await expect(page.getByRole("region", { name: "Consumes" }).getByRole("row", { name: "agent / two" })).toContainText(
    "0 of 2 live",
  );

  await page.getByRole("link", { name: "Matrix" }).click();
  await page.getByRole("link", { name: `0 of 2 live, failed: two in ${US}` }).click();
  await expect(consumer(page, US)).toHaveAttribute("aria-pressed", "true");

  await page.getByRole("link", { name: "Topology" }).click();
  await page.getByRole("button", { name: `${AP} to ${US}: 0 of 6 live, failed` }).click();
  await page.getByRole("region", { name: "Selection" }).getByRole("link", { name: "agent / one" }).click();
  await expect(page.getByRole("heading", { name: `Why does ${US} lack endpoints?` })).toBeVisible();
});

test("the palette finds a service by a Pod's address, and a cluster, by keyboard alone", async ({
  page,
  lab,
  server,
}) => {
  const app = await (await share(lab, "palette", "needle", EU, [US])).carry();
  const [{ metadata, status }] = await app.pods(EU);
  await page.goto(server.link);
  for (const [text, shown, path] of [
    [status.podIP, `is ${metadata.name} in ${EU}`, /palette\/needle$/],
    [AP, "Cluster", /clusters\/ap-south$/],
  ]) {
    await expect(async () => {
      await page.keyboard.press("Control+k");
      await expect(page.getByRole("dialog")).toBeVisible({ timeout: 1000 });
    }).toPass();
    await page.keyboard.type(text);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toContainText(shown);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(path);
  }
});

test("the palette and the list take the same pasted text, and tell a dead address from one that only resembles it", async ({
  page,
  lab,
  server,
}) => {
  const app = await (await share(lab, "pasted", "cart", EU, [US])).carry();
  const [, { status }] = await app.pods(EU);
  await app.scale(EU, 1);
  const dead = `${status.podIP} came from ${EU} and is dead. ${US} still sends calls to it`;
  await page.goto(`${server.link}&namespace=pasted`);
  const row = page.getByRole("table", { name: "Services" }).getByRole("row", { name: "pasted / cart" });
  const dialog = page.getByRole("dialog");
  const hit = dialog.getByRole("option", { name: "pasted/cart" });
  async function expectBoth(text, check) {
    await page.getByRole("searchbox").fill(text);
    await check(row, page.getByRole("main"));
    await page.getByRole("button", { name: "Go to a service" }).click();
    await dialog.getByRole("combobox").fill(text);
    await check(hit, dialog);
    await page.keyboard.press("Escape");
  }

  await expectBoth(`http://[::ffff:${status.podIP}]:8080/healthz`, async (found) => {
    await expect(found).toContainText(dead);
    await expect(found).not.toContainText("Partial match");
  });
  await expectBoth(status.podIP.slice(0, -1), (found) => expect(found).toContainText("Partial match"));
  await expectBoth("192.0.2.9:80", (_, place) =>
    expect(place).toContainText(/Searched the endpoints.* for 192.0.2.9\./),
  );
  await expectBoth("Cart.Pasted.svc.cluster.local.", (found) => expect(found).toBeVisible());
});

test("the timeline has changes, findings and Events, and the drawer an object's YAML", async ({
  page,
  lab,
  server,
}) => {
  const app = await (await share(lab, "timeline", "cart", EU, [US])).carry();
  await openService(page, server, app.id, "&tab=timeline");
  await expect(consumer(page, US)).toContainText("2 of 2");
  await app.deleteCopies(US);
  // Slow staging leaves timeline entries too, so wait for the finding instead of the timeline.
  await expect(diagnosis(page)).toContainText("slice-missing");
  const timeline = page.getByRole("table", { name: "Timeline" });
  await expect(timeline).toContainText("It turned broken.");
  await runSync(page);
  await app.scale(EU, 3);
  for (const text of ["Synced: Created EndpointSlice", `Cleared: slice-missing in ${US}`, `in ${EU} went from 2 to 3`])
    await expect(timeline).toContainText(text);
  await expect(page.getByRole("img", { name: `Live in ${US}` })).toHaveAccessibleName(/2, then 0, then 2.*3$/);

  await page.getByRole("tab", { name: "Objects" }).click();
  const opener = page.getByRole("button", { name: "MultiClusterService cart", exact: true });
  await opener.click();
  await expect(page.getByRole("dialog")).toContainText(/kind: MultiClusterService.*fairlead\.dev\/sync: "true"/s);
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();
  expect(
    (await server.get("/services/timeline/cart/object?key=@hub/ConfigMap/karmada-system/fairlead-sync")).status,
  ).toBe(404);
});

test("the chosen theme outlasts a reload", async ({ page, server }) => {
  await page.goto(server.link);
  await expect(async () => {
    await page.getByRole("button", { name: "Switch between light and dark" }).click();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark", { timeout: 1000 });
  }).toPass();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(11, 17, 32)");
});

test("a long list comes in pages, which the URL keeps and a filter resets", async ({ page, serve }, info) => {
  const items = Array.from({ length: 130 }, (_, index) =>
    withApiVersion(multiClusterService({ namespace: "many", name: `svc-${100 + index}` }, {}, true)),
  );
  const dump = info.outputPath("karmada.json");
  writeFileSync(dump, JSON.stringify({ kind: "List", items }));
  const server = await serve("--snapshot", dump);
  const names = page.getByRole("row").getByRole("link", { name: "many /" });
  await page.goto(server.link);
  await expect(names).toHaveCount(100);
  await page.getByRole("button", { name: "Next" }).click();
  await expect(names).toHaveCount(30);
  await page.reload();
  await expect(names.first()).toHaveText("many / svc-200");
  await page.getByRole("searchbox").fill("svc-107");
  await expect(names).toHaveText(["many / svc-107"]);
});
