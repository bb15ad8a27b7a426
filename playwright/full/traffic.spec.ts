import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { DeclaredApp } from "@/lab/declared-app";
import { CAN_ROUTE } from "@/tests/support/kube-proxy";
import { probePods } from "@/tests/support/probe-pods";
import { runningFleet } from "@/tests/support/running-fleet";
import { AP, EU, test, US } from "../lab/fixtures";
import { openService, verdict } from "../pages";

test.use({ labOptions: { reacting: true } });

const lifetime = new AbortController();
test.afterAll(() => lifetime.abort());

const networks = {};
test.skip(!CAN_ROUTE, "Network namespaces need root on Linux.");

/** Shares a service whose Pods all answer, with the consumers ready to call them. */
async function stage(lab, name, pods, consumers) {
  networks.fleet ??= await runningFleet(lab, [EU, US], lifetime.signal);
  const { fleet } = networks;
  const app = await DeclaredApp.deploy(lab, { namespace: "shop", name, pods });
  await app.share({ providers: Object.keys(pods), consumers });
  const addresses = await fleet.serve(app);
  for (const { caughtUp, dns } of consumers.map((cluster) => fleet.nodes[cluster]))
    await Promise.all([caughtUp(), dns.knows(`${name}.shop`)]);
  return { fleet, app, addresses };
}

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("a provider is cut off: a test finds it, and only a test from the problem clears it", async ({
  page,
  lab,
  server,
}) => {
  const { fleet, app, addresses } = await stage(lab, "cart", { [EU]: 2, [AP]: 1 }, [EU, US]);
  const rejoin = await fleet.cut(US, AP);
  const dialog = page.getByRole("dialog");
  const from = (cluster) => dialog.getByRole("region", { name: cluster });
  const lastHop = page.getByRole("listitem", { name: "Pod network" });
  const expectAccessible = async () => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await openService(page, server, app.id, `&consumer=${US}`);
  await expect(lastHop).toContainText("Cannot be seen from the APIs");
  await button(page, "Test traffic…").click();
  await expect(dialog.getByRole("listitem", { name: US })).toContainText("connects to 3 endpoints of");
  await expectAccessible();
  await button(dialog, "Start 2 Pods").click();
  await expect(from(EU).getByRole("status")).toContainText("All answered from eu-west");
  await expect(from(US).getByRole("status")).toContainText("to the Pods of ap-south timed out");
  const row = (address) =>
    from(US)
      .getByRole("listitem")
      .filter({ hasText: `${address}:8080` });
  await expect(row(addresses[AP][0])).toContainText(/Timed out\s*\d+ ms/);
  for (const address of addresses[EU]) await expect(row(address)).toContainText(/Answered\s*\d+ ms/);
  await expectAccessible();
  await button(dialog, "Close").click();
  for (const cluster of [EU, US]) expect(await probePods(lab.api(cluster))).toEqual([]);

  await expect(verdict(page)).toContainText("Calls from us-east failed in a traffic test.");
  await expect(lastHop).toContainText(/timed out.*Tested \d+ s ago by admin/);
  await expect(page.getByText("calls fail", { exact: true }).filter({ visible: true })).toHaveCount(2);
  await expect(page.getByText("calls pass", { exact: true }).filter({ visible: true })).toHaveCount(2);
  await expectAccessible();

  await rejoin();
  await page.goto(server.link);
  await page.getByRole("button", { name: "Calls from us-east do not reach Pods of ap-south" }).click();
  await button(page, "Test traffic…").click();
  await expect(dialog.getByRole("checkbox", { checked: true })).toHaveAccessibleName(US);
  await button(dialog, "Start 1 Pod").click();
  await expect(from(US).getByRole("status")).toContainText("All answered from us-east");
  await button(dialog, "Close").click();
  await expect(button(page, "Test traffic…")).toHaveCount(0);
  await openService(page, server, app.id);
  await expect(verdict(page)).toContainText("A traffic test has passed from every consumer.");
  await page.goto(`${server.origin}/history`);
  await expect(page.getByText("Traffic test of shop/cart")).toHaveCount(3);
});

test("a provider's apiserver dies: a test from its problem tells whether its Pods have died too", async ({
  page,
  lab,
  server,
}) => {
  const { fleet } = await stage(lab, "stock", { [EU]: 1 }, [US]);
  await lab.stopApiserver(EU);
  await page.goto(server.link);
  const problem = page.getByRole("listitem").filter({ hasText: "eu-west is not ready" }).first();
  const row = page.getByRole("row", { name: "shop / stock" });
  const dialog = page.getByRole("dialog");
  async function testStock(expected) {
    await button(problem, "Test traffic…").click();
    await dialog.getByRole("combobox", { name: "Service" }).selectOption("shop/stock");
    await expect(dialog).toContainText("It looks up stock.shop.svc");
    await button(dialog, "Start 1 Pod").click();
    await expect(dialog).toContainText(expected);
    await button(dialog, "Close").click();
  }
  await expect(row).toContainText(/Broken.*no endpoint is known to be alive/);

  await testStock("a drain would take working endpoints away");
  await expect(row).toContainText(/Degraded.*its Pods answered a traffic test/);
  await expect(problem).toContainText("In traffic tests of 1 service, its Pods still answered.");

  await fleet.cut(US, EU);
  await testStock("eu-west was down, and its Pods did not answer us-east either.");
  await expect(row).toContainText(/Broken.*calls to its Pods failed in a test/);
  await expect(problem).toContainText("In traffic tests of 1 service, calls to its Pods failed.");
});
