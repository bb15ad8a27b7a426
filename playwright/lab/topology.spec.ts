// The Topology's numbers are held against the EndpointSlices in the members' own apiservers.
import { expect } from "@playwright/test";
import { isSource, readyEndpoints } from "@/core/objects/slices";
import { App } from "@/lab/stage";
import { grantRoles } from "@/tests/support/roles";
import { serveTeam } from "@/tests/support/team";
import { consumer } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const shared = async (lab, namespace, name, pods, consumers) =>
  (await (await App.deploy(lab, { namespace, name, pods })).share({ providers: Object.keys(pods), consumers })).carry();

const picture = (page) => page.getByRole("region", { name: "Fleet topology" });
const panel = (page) => page.getByRole("region", { name: "Selection" });
const node = (page, id) => page.locator(`[data-node="${id}"]`);
const arrow = (page, from, to) => picture(page).getByRole("button", { name: `${from} to ${to}:` });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const placesOf = (page) => Promise.all([EU, US, AP].map((id) => node(page, id).boundingBox()));
const open = (page, server, query) => page.goto(`${server.origin}/topology?token=${server.token}&${query}`);

/** How many addresses are ready in the provider, and how many of those the consumer holds. */
async function between(apps, from, to) {
  const addresses = (slices) => readyEndpoints(slices).map(({ address }) => address);
  const counts = { live: 0, expected: 0 };
  for (const app of apps) {
    const [ready, held] = [addresses((await app.slices(from)).filter(isSource)), addresses(await app.slices(to))];
    counts.expected += ready.length;
    counts.live += ready.filter((address) => held.includes(address)).length;
  }
  return counts;
}

const whole = (from, to, { live, expected }, state = "passed") => ({
  from,
  to,
  state,
  graph: `${live} of ${expected}`,
  grid: `${live}/${expected}`,
  table: `${live} of ${expected} live`,
});

/** The graph, the grid and the table each have just these arrows. It ends on the graph. */
async function expectArrows(page, arrows) {
  for (const view of ["table", "grid", "graph"]) {
    await page.getByRole("group", { name: "View" }).getByRole("button", { name: view }).click();
    for (const { from, to, state, table, [view]: text } of arrows) {
      await expect(arrow(page, from, to)).toHaveAccessibleName(`${from} to ${to}: ${table}, ${state}`);
      await expect(arrow(page, from, to)).toHaveText(text);
    }
    await expect(picture(page).getByRole("button", { name: /^\S+ to \S+: / })).toHaveCount(arrows.length);
  }
}

test.beforeAll(async ({ lab }) => {
  for (const [cluster, region] of [
    [EU, "west"],
    [US, "west"],
    [AP, "east"],
  ])
    await lab.hub.patch("Cluster", undefined, cluster, { spec: { region } });
});

test("the numbers follow the members through a fault, a pause and the cure, and no node moves", async ({
  page,
  lab,
  server,
}) => {
  const [cart, stock, tiles] = await Promise.all([
    shared(lab, "counts", "cart", { [EU]: 3, [US]: 2 }, [EU, US]),
    shared(lab, "counts", "stock", { [EU]: 1 }, [US, AP]),
    shared(lab, "counts", "tiles", { [AP]: 5 }, [EU]),
  ]);
  const read = async (stateOfFirst) => [
    whole(EU, US, await between([cart, stock], EU, US), stateOfFirst),
    whole(US, EU, await between([cart], US, EU)),
    whole(EU, AP, await between([stock], EU, AP)),
    whole(AP, EU, await between([tiles], AP, EU)),
  ];
  const healthy = await read();
  expect(healthy.map(({ grid }) => grid)).toEqual(["4/4", "2/2", "1/1", "5/5"]);
  await open(page, server, "namespace=counts");
  await expectArrows(page, healthy);
  await expect(node(page, EU)).toContainText(/All 3 services healthy.*Provides 2 · calls 2/);
  const places = await placesOf(page);

  await stock.deleteCopies(US);
  const lacking = await read("failed");
  expect(lacking[0].grid).toBe("3/4");
  await expectArrows(page, lacking);
  await expect(node(page, US)).toContainText("1 service has nothing live");
  await stock.carry();

  const { expected } = await between([tiles], AP, EU);
  lab.processes.signal(AP, "SIGSTOP");
  try {
    await expect(node(page, AP)).toContainText(/Cause.*Cannot be read since \d\d:\d\d/);
    const unverified = `${expected} unverified`;
    await expectArrows(page, [
      ...healthy.slice(0, 2),
      { from: EU, to: AP, state: "unknown", graph: "Not read", grid: "?Not read", table: "Not read" },
      {
        from: AP,
        to: EU,
        state: "unknown",
        graph: `0 of ${expected}, ${unverified}`,
        grid: `0/${expected}${unverified}`,
        table: `0 of ${expected} live, ${unverified}`,
      },
    ]);
    await expect(page.locator("[data-node]", { hasText: "Cause" })).toHaveCount(1);
    expect(await placesOf(page)).toEqual(places);
  } finally {
    lab.processes.signal(AP, "SIGCONT");
  }

  await tiles.scale(AP, 2);
  await tiles.carry();
  const back = await read();
  expect(back[3].grid).toBe("2/2");
  await expectArrows(page, back);
  await expect(node(page, AP)).toContainText("All 2 services healthy");
  expect(await placesOf(page)).toEqual(places);
});

test("a node or an arrow opens its services, and the URL keeps the whole view", async ({ page, lab, server }) => {
  const [cart] = await Promise.all([
    shared(lab, "view", "cart", { [EU]: 3, [US]: 2 }, [US, AP]),
    shared(lab, "view", "stock", { [EU]: 1 }, [AP]),
  ]);
  const [fromEu, fromUs] = [await between([cart], EU, AP), await between([cart], US, AP)];
  await open(page, server, "");
  await page.getByLabel("Namespace", { exact: true }).selectOption("view");
  await expect(arrow(page, EU, AP)).toHaveText("4 of 4");
  await node(page, US).hover();
  await expect(arrow(page, EU, AP)).toBeHidden();
  await expect(arrow(page, US, AP)).toBeVisible();

  await node(page, EU).press("Enter");
  await expect(panel(page).getByRole("list", { name: "Provides" }).getByRole("link")).toHaveCount(2);
  await button(page, "What if it goes down?").click();
  // The answer is about the whole fleet, whatever the filters, so other tests' services count too.
  await expect(panel(page)).toContainText(new RegExp(`would have no live endpoint. Calls would fail in ${AP}`));
  await expect(panel(page)).toContainText(/view \/ stock.*No other provider has a ready endpoint/);
  await expect(panel(page)).toContainText(`${AP} keeps ${fromUs.live} of ${fromUs.live + fromEu.live}`);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Problems" })).toBeVisible();

  await page.getByLabel("Service", { exact: true }).fill("view/cart");
  await page.getByLabel("Health", { exact: true }).selectOption("healthy");
  await button(page, "Fold west").click();
  await expect(arrow(page, "west", AP)).toHaveText("5 of 5");
  await arrow(page, "west", AP).click();
  const fitted = await node(page, AP).boundingBox();
  await button(page, "Zoom out").click();
  await expect(page).toHaveURL(/at=/);
  const zoomed = page.url();
  const frame = await picture(page).boundingBox();
  await page.mouse.move(frame.x + 10, frame.y + 60);
  await page.mouse.down();
  await page.mouse.move(frame.x + 70, frame.y + 90);
  await page.mouse.up();
  await expect(page).not.toHaveURL(zoomed);
  const moved = await node(page, AP).boundingBox();
  expect(moved.width).toBeLessThan(fitted.width);

  await page.reload();
  await expect(node(page, "region:west")).toContainText("2 clusters");
  await expect(page.getByLabel("Health", { exact: true })).toHaveValue("healthy");
  const reloaded = await node(page, AP).boundingBox();
  for (const side of ["x", "y", "width"]) expect(Math.abs(reloaded[side] - moved[side])).toBeLessThan(2);
  await button(page, "Fit to the window").click();
  await expect.poll(() => node(page, AP).boundingBox()).toEqual(fitted);

  await expect(panel(page).getByRole("link")).toHaveText(["view / cart"]);
  await panel(page).getByRole("link").click();
  await expect(consumer(page, AP)).toHaveAttribute("aria-pressed", "true");
  await expect(consumer(page, AP)).toContainText(`${fromEu.live + fromUs.live} of 5 live`);
});

test("a user sees only their own services, and is told which rights they lack", async ({ page, lab }) => {
  await Promise.all([shared(lab, "mine", "cart", { [EU]: 1 }, [US]), shared(lab, "theirs", "cart", { [AP]: 1 }, [US])]);
  await grantRoles(lab.hub, "users-control-plane");
  await lab.hub.put({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "RoleBinding",
    metadata: { name: "viewer", namespace: "mine" },
    roleRef: { kind: "ClusterRole", name: "fairlead-viewer" },
    subjects: [{ kind: "User", name: "guest" }],
  });
  const team = await serveTeam(lab);
  try {
    await page.goto(`${team.url}/topology`);
    await page.getByLabel("Kubernetes token").fill(lab.credentials.tokens.guest);
    await page.keyboard.press("Enter");
    await expect(node(page, US)).toContainText("No right to get clusters/proxy");
    await expect(arrow(page, EU, US)).toHaveText("Not read");
    await expect(picture(page)).toContainText("You lack the right to list clusters.");
    for (const path of ["topology", `topology/services?node=${US}`, `clusters/${AP}/what-if`, "feeds"])
      expect(await (await page.request.get(`${team.url}/api/v1/${path}`)).text()).not.toMatch(/theirs|"west"/);
    await expect(node(page, AP)).toHaveCount(0);
  } finally {
    await team.stop();
  }
});
