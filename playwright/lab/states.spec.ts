import { expect } from "@playwright/test";
import { boundWork, failedStatus } from "@/lab/shapes/karmada";
import { App } from "@/lab/stage";
import { alert, consumer, diagnosis, openService, verdict } from "../pages";
import { EU, test, US } from "./fixtures";

test("a missing token, a missing service and a server that is gone each say so", async ({ page, lab, serve }) => {
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await page.goto(server.origin);
  await expect(page.getByRole("heading")).toHaveText("The token is missing or wrong.");
  await page.goto(`${server.origin}/services/shop/none?token=${server.token}`);
  await expect(page.getByText("There is no multi-cluster service shop/none.")).toBeVisible();
  await server.stop();
  await expect(alert(page)).toContainText("this page may be out of date");
});

test("a service goes into a ticket as Markdown, and into a snapshot that opens read-only", async ({
  page,
  context,
  lab,
  server,
  serve,
}, info) => {
  const app = await (
    await (
      await App.deploy(lab, { namespace: "ticket", name: "cart", pods: { [EU]: 2 } })
    ).share({ providers: [EU], consumers: [US] })
  ).carry();
  const message = '<img src=x onerror="throw 1"> is invalid';
  await lab.api(US).delete("Service", "ticket", "cart");
  await lab.hub.put({ ...boundWork(US, app.service()), status: failedStatus(message) });
  await openService(page, server, app.id);
  await expect(diagnosis(page).getByRole("blockquote")).toHaveText(message);
  await expect(verdict(page)).toContainText("could not apply the Service");
  const live = await verdict(page).innerText();

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^## ticket\/cart is broken.*`service-not-applied`.*```sh\nkubectl/s);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save snapshot" }).click(),
  ]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  await openService(page, await serve("--snapshot", file), app.id);
  await expect(verdict(page)).toHaveText(live);
  await expect(consumer(page, US)).toContainText("0 of 2");
  await expect(page.getByRole("banner")).toContainText(/Read-only.*Snapshot of \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC/);
  await expect(page.getByRole("button", { name: /Sync/ })).toHaveCount(0);
});

test("whatever a URL names that is not there gets a message", async ({ page, lab, server }) => {
  const app = await App.deploy(lab, { namespace: "address", name: "cart", pods: { [EU]: 1 } });
  await (await app.share({ providers: [EU], consumers: [US] })).carry();
  await openService(page, server, app.id);
  const service = "/services/address/cart";
  for (const [path, ...messages] of [
    ["/clusters/no%20pe", "No member named no pe is known."],
    ["/?cluster=nope", "No service has a cluster named nope."],
    ["/matrix?namespace=nope", "No service is in a namespace named nope."],
    ["/?page=99", "There is no such page", "The list has 1 page."],
    ["/topology?cluster=nope", "No cluster or folded region of this name is in view."],
    ["/nope/at/all", "Fairlead has nothing at /nope/at/all."],
    [`${service}?consumer=${EU}`, `${EU} provides this service, and does not consume it. ${US} is shown instead.`],
    [
      `${service}?consumer=nope&tab=nope&kind=nope&object=nope`,
      `nope is not a consumer of this service. ${US} is shown instead.`,
      "There is no tab named nope.",
      "nope is not a kind of multi-cluster service.",
      "nope is not among the objects seen of this service.",
    ],
  ]) {
    await page.goto(`${server.origin}${path}`);
    for (const message of messages) await expect(page.getByRole("main")).toContainText(message);
  }
  await page.getByRole("button", { name: "Dismiss" }).first().click();
  await expect(page).toHaveURL(`${server.origin}${service}?tab=nope&kind=nope&object=nope`);
});

test("a name is drawn letter by letter, with no multiplication sign for an x between digits", async ({
  page,
  server,
}) => {
  await page.goto(server.link);
  const [drawn, plain, contextual] = await page.evaluate(async () => {
    await document.fonts.ready;
    return ["normal", '"calt" 0', '"calt" 1'].map((features) => {
      const name = document.querySelector("main").appendChild(document.createElement("span"));
      Object.assign(name.style, { position: "absolute", fontSize: "100px", fontFeatureSettings: features });
      name.textContent = "bh8x7";
      return name.getBoundingClientRect().width;
    });
  });
  expect(contextual).not.toBe(plain);
  expect(drawn).toBe(plain);
});
