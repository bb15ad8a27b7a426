import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ANNOTATION } from "@/core/objects/keys";
import { readyEndpoints } from "@/core/objects/slices";
import { runFairlead } from "@/lab/fairlead";
import { App } from "@/lab/stage";
import { verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const AWKWARD = "ops' <b>$(id)</b>,ou=south";

/** The lab's control plane, and contexts that each note when they are connected to or their plugin is run. */
async function watchedKubeconfig(lab, leadsTo) {
  const config = JSON.parse(readFileSync(lab.kubeconfig, "utf8"));
  const [{ cluster }] = config.clusters;
  const path = join(lab.folder, `watched-${test.info().testId}`);
  const output = JSON.stringify({ status: { token: lab.credentials.tokens.admin } });
  const connected = new Set();
  const marks = new Map();
  config.contexts.length = 1;
  for (const [name, member] of Object.entries(leadsTo)) {
    const relay = createServer((near) => {
      connected.add(name);
      const far = connect(lab.portOf(member), "127.0.0.1");
      for (const socket of [near, far]) socket.unref().on("error", () => {});
      near.pipe(far).pipe(near);
    }).unref();
    await once(relay.listen(0, "127.0.0.1"), "listening");
    const own = `own-${marks.size}`;
    marks.set(name, `${path}.${own}`);
    const args = ["-c", ': > "$0"; echo "$1"', marks.get(name), output];
    config.clusters.push({ name: own, cluster: { ...cluster, server: `https://127.0.0.1:${relay.address().port}` } });
    config.users.push({ name: own, user: { exec: { apiVersion: "v1", command: "sh", args } } });
    config.contexts.push({ name, context: { cluster: own, user: own } });
  }
  writeFileSync(path, JSON.stringify(config));
  return {
    path,
    touched: () => [...marks.keys()].filter((name) => connected.has(name) || existsSync(marks.get(name))),
  };
}

async function choose(page, context) {
  await page.getByRole("dialog").getByText(context, { exact: true }).click();
  await page.getByRole("button", { name: "Check and connect" }).click();
}

test("a member with no route is connected through the chosen context, and no other is contacted", async ({
  page,
  lab,
  serve,
}) => {
  const app = await App.deploy(lab, { namespace: "shop", name: "cart", pods: { [AP]: 2 } });
  await app.share({ providers: [AP], consumers: [EU], gate: false });
  await lab.hub.patch("MultiClusterService", "shop", "cart", {
    metadata: { annotations: { [ANNOTATION.sync]: "true" } },
  });
  const { path, touched } = await watchedKubeconfig(lab, { [AP]: AP, staging: US, [AWKWARD]: AP, production: EU });
  const server = await serve("--kubeconfig", path, "--grace", "1s");
  const answers = [];
  // The dialog's actions are sent to the page's own address.
  await page.route(/\/clusters(\?|$)/, async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    const response = await route.fetch();
    answers.push(await response.text());
    await route.fulfill({ response });
  });

  await page.goto(`${server.origin}/clusters?token=${server.token}`);
  const [row, dialog] = [page.locator("tr", { hasText: AP }), page.getByRole("dialog")];
  await expect(row).toContainText("No route");
  await page.getByRole("button", { name: "Choose a context" }).click();
  await expect(dialog.getByRole("radio")).toHaveCount(5);
  await expect(dialog.getByRole("radio").first()).toHaveAccessibleName(/^ap-south .*Name or address matches/);
  await expect(dialog.getByRole("button", { name: "Check and connect" })).toBeDisabled();
  expect(touched()).toEqual([]);

  await choose(page, "staging");
  await expect(dialog.getByRole("alert")).toContainText(
    "The context staging is not ap-south: it is really us-east. Choose another context. The route has not changed.",
  );
  expect((await (await server.get(`/clusters/${AP}`)).json()).cluster.route).toBe("none");
  expect(readyEndpoints(await app.slices(EU))).toEqual([]);

  await choose(page, AWKWARD);
  await expect(dialog.getByRole("status")).toContainText(`ap-south is now reached through the context ${AWKWARD}.`);
  await expect(row).toContainText("Current");
  const flag = await dialog.locator("pre").textContent();
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(row).toContainText(flag);
  await expect.poll(async () => readyEndpoints(await app.slices(EU)), { timeout: 30_000 }).toHaveLength(2);
  await expect
    .poll(async () => (await (await server.get("/services/shop/cart")).json()).consumers, { timeout: 30_000 })
    .toMatchObject([{ cluster: EU, live: 2, unverified: 0 }]);

  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${flag}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  const { stdout } = await runFairlead(["diagnose", "shop/cart", "--kubeconfig", path, ...words, "-o", "json"]);
  expect(JSON.parse(stdout).services[0].consumers).toMatchObject([{ live: 2, unverified: 0 }]);
  expect(touched()).toEqual(["staging", AWKWARD]);
  const sent = answers.join();
  expect(sent).toContain("production");
  expect(sent).not.toContain(lab.credentials.tokens.admin);
});

test("a member that the cluster proxy cannot reach has the choice on its own page, even under --read-only", async ({
  page,
  lab,
  serve,
}) => {
  await lab.hub.patch("Cluster", undefined, AP, { spec: { apiEndpoint: "https://behind-nat.test" } });
  const server = await serve("--kubeconfig", lab.kubeconfig, "--read-only");
  await page.goto(`${server.origin}/clusters/${AP}?token=${server.token}`);
  await expect(verdict(page)).toContainText("Karmada's cluster proxy answered 500 for ap-south");
  await page.getByRole("button", { name: `Choose a context for ${AP}` }).click();
  await choose(page, AP);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(verdict(page)).not.toContainText("cannot be read");
  await expect(page.getByRole("main")).toContainText("--member ap-south=ap-south");
});
