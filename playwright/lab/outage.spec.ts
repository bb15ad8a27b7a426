// What the pages say during a fault, while a cluster cannot be read, and after the fault is fixed.
import { expect } from "@playwright/test";
import { readyEndpoints } from "@/core/objects/slices";
import { runFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { App } from "@/lab/stage";
import { consumer, diagnosis, openService, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const shared = async (lab, name, consumers, options) =>
  (
    await (
      await App.deploy(lab, { namespace: "outage", name, pods: { [EU]: 2 }, ...options })
    ).share({ providers: [EU], consumers })
  ).carry();

const addressesIn = async (app, cluster) => readyEndpoints(await app.slices(cluster)).map(({ address }) => address);

async function replacePods(app) {
  await app.scale(EU, 0);
  await app.scale(EU, 2);
}

test("dead endpoints are broken on every page, in the terminal and in the metrics, until the copies are renewed", async ({
  page,
  lab,
  server,
}) => {
  const app = await shared(lab, "frozen", [US]);
  await page.setViewportSize({ width: 1280, height: 720 });
  await openService(page, server, app.id);
  await expect(verdict(page)).toContainText("us-east has all 2 ready endpoints.");
  await replacePods(app);
  const [held, ready] = [await addressesIn(app, US), await addressesIn(app, EU)];
  expect([held.length, ready.length, held.filter((address) => ready.includes(address))]).toEqual([2, 2, []]);

  const tally = "0 of 2 live, 2 dead";
  await expect(consumer(page, US)).toContainText(tally);
  await expect(verdict(page)).toContainText("us-east has no live endpoint. It still sends calls to 2 that are gone.");
  await expect(consumer(page, US).locator("[data-endpoint=live]")).toHaveCount(0);
  await expect(consumer(page, US)).not.toContainText("Cause");
  await expect(page.getByRole("region", { name: "Topology" }).getByText("Cause")).toHaveCount(1);
  for (const address of held)
    await expect(page.getByRole("row", { name: address })).toContainText("dead, still in use");
  await expect(diagnosis(page).getByRole("button", { name: "Preview a fix by Sync" })).toBeInViewport({ ratio: 1 });

  const { code, stdout } = await runFairlead([
    "diagnose",
    "outage/frozen",
    "--kubeconfig",
    lab.kubeconfig,
    "--grace",
    "0",
    "--fail-on",
    "broken",
  ]);
  expect([code, stdout]).toEqual([1, expect.stringContaining(tally)]);
  const metrics = await (await page.request.get(`${server.origin}/metrics`)).text();
  expect(
    metrics.match(/(?<=^fairlead_service_)\w+_endpoints.*"frozen".*/gm).map((line) => line.replace(/_.*}/, "")),
  ).toEqual(["usable 2", "live 0", "dead 2", "unverified 0", "missing 2"]);
  for (const path of ["/", "/matrix"]) {
    await page.goto(`${server.origin}${path}?q=frozen`);
    await expect(page.getByRole("row", { name: "frozen" })).toContainText(tally);
  }

  await app.carry();
  await expect(page.getByRole("row", { name: "frozen" })).toContainText("2 of 2 live");
  await openService(page, server, app.id, "&tab=timeline");
  await expect(page.getByRole("table", { name: "Timeline" })).toContainText(
    /It turned healthy.*lost its last live endpoint/,
  );
});

test("a member that stops improves nothing, is marked with its age, and comes back", async ({ page, lab, server }) => {
  const [well, starved] = await Promise.all([shared(lab, "well", [US, AP]), shared(lab, "starved", [AP])]);
  await starved.deleteCopies(AP);
  await page.goto(`${server.link}&q=outage/starved`);
  const listed = page.getByRole("row", { name: "starved" });
  await expect(listed).toContainText(/Broken.*0 of 2 live/);

  await lab.stopApiserver(AP);
  await expect(listed).toContainText(/Broken.*last checked \d+ s ago.*ap-south had no live endpoint.*Not read/);
  await openService(page, server, well.id);
  await expect(verdict(page)).toContainText("It is not known whether endpoints reach ap-south.");
  await expect(consumer(page, AP)).toContainText(/last read \d+ s ago.*Not read/);
  await expect(consumer(page, US)).toContainText("2 of 2 live");
  await page.getByRole("link", { name: "Clusters" }).click();
  const row = page.getByRole("row", { name: new RegExp(`^${AP}`) });
  await expect(row).toContainText(/Pull.*Context ap-south.*No answer/);
  await expect(page.getByRole("row", { name: new RegExp(`^${EU}`) })).toContainText(
    /Push.*v1\..*Ready.*cluster proxy.*Current/,
  );

  await lab.startApiserver(AP);
  await expect(row).toContainText("Current");
  await starved.carry();
  await openService(page, server, starved.id, "&tab=timeline");
  await expect(verdict(page)).toContainText("ap-south has all 2 ready endpoints.");
  await expect(page.getByRole("table", { name: "Timeline" }).getByText("Cleared: slice-missing")).toHaveCount(1);
});

test("the header is only partly live while the aggregated apiserver is down", async ({ page, lab, server }) => {
  const badge = (text) => page.getByRole("banner").getByText(text, { exact: true });
  await page.goto(server.link);
  await expect(badge("Live")).toBeVisible();
  lab.proxy.runAggregatedApiserver(false);
  await expect(badge("Partly live")).toHaveAttribute("title", /aggregated/);
  await expect(badge("Live")).toHaveCount(0);
  lab.proxy.runAggregatedApiserver(true);
  await expect(badge("Live")).toBeVisible();
});

test("a service's changes are locked while the control plane is down", async ({ page, lab, server }) => {
  const buttons = ["Delete…", "Preview a fix by Sync"].map((name) => page.getByRole("button", { name }));
  const app = await shared(lab, "locked", [US]);
  await replacePods(app);
  await openService(page, server, app.id);
  for (const button of buttons) await expect(button).toBeEnabled();
  await lab.stopApiserver(CONTROL_PLANE);
  for (const button of buttons) {
    await expect(button).toBeDisabled();
    await expect(button).toHaveAccessibleDescription(/until the control plane can be read/);
  }
  await lab.startApiserver(CONTROL_PLANE);
  for (const button of buttons) await expect(button).toBeEnabled();
});
