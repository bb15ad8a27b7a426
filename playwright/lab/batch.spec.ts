import { expect } from "@playwright/test";
import { DeclaredApp } from "@/lab/declared-app";
import { addressesIn } from "@/tests/support/lab";
import { refuse } from "@/tests/support/refusal";
import { applyBatch, batchResults, confirmation, previewBatch } from "../pages";
import { AP, EU, serveKinds, test, US } from "./fixtures";

test.use({ labOptions: { reacting: true } });

async function share(lab, namespace, name, sharing, pods = { [EU]: 1 }) {
  const app = await DeclaredApp.deploy(lab, { namespace, name, pods, serviceIn: [] });
  return app.share({ providers: Object.keys(pods), consumers: [US], ...sharing });
}

const dialog = (page) => page.getByRole("dialog");
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const section = (page, name) => dialog(page).getByRole("region", { name });

async function selectAll(page, server, namespace, count) {
  await page.goto(`${server.origin}/?namespace=${namespace}&token=${server.token}`);
  await expect(page.getByRole("checkbox", { name: `Select ${namespace}/` })).toHaveCount(count);
  await page.getByLabel("Select all on this page").check();
}

const listIn = async (lab, { id }, field) =>
  (await lab.hub.get("MultiClusterService", id.namespace, id.name)).spec[field].map(({ name }) => name);

test("a consumer is added to many, with a result for each, and those that failed are tried again", async ({
  page,
  lab,
  server,
}) => {
  const apps = {};
  for (const name of ["plain", "owned", "refused", "raced"]) apps[name] = await share(lab, "many", name);
  const patch = (name, body) => lab.hub.patch("MultiClusterService", "many", name, body);
  await patch("owned", { metadata: { annotations: { "meta.helm.sh/release-name": "shop" } } });
  await share(lab, "many", "already", { consumers: [US, AP] });
  const expression = "request.dryRun || object.metadata.name != 'refused' || size(object.spec.consumerClusters) == 1";
  const lift = await refuse(
    lab,
    "many",
    "multiclusterservices",
    `${expression} && !has(object.spec.probe)`,
    "not today",
  );
  const isRefused = () =>
    patch("refused", { spec: { probe: true } }).then(
      () => patch("refused", { spec: { probe: null } }).then(() => false),
      () => true,
    );
  await expect.poll(isRefused).toBe(true);

  await selectAll(page, server, "many", 5);
  await previewBatch(page, "Add a cluster…", "Add a consumer", AP);
  await expect(section(page, "Skipped")).toContainText(/ap-south is a consumer already.*many \/ already/);
  await expect(section(page, "To change")).toContainText(
    /many \/ owned.*gains 1 endpoint of eu-west.*\+ +- name: ap-south.*Helm owns/,
  );
  expect(await listIn(lab, apps.plain, "consumerClusters")).toEqual([US]);

  await patch("raced", { spec: { consumerClusters: [{ name: EU }, { name: US }] } });
  await applyBatch(page, 3);
  await expect(batchResults(page)).toHaveText([
    /Failed.*raced.*nothing was written/i,
    /Failed.*refused.*not today.*Nothing was written/,
    /Written.*plain/,
  ]);
  await expect(section(page, "Skipped")).toContainText(/Its warnings were not accepted.*many \/ owned/);

  await lift();
  await expect.poll(isRefused).toBe(false);
  await expect
    .poll(async () => (await (await server.get("/services/many/raced")).json()).form.consumers)
    .toEqual([EU, US]);
  await button(dialog(page), "Retry the 2 that failed").click();
  await applyBatch(page, 2);
  await expect(batchResults(page)).toHaveText([/^Written/, /^Written/, /^Written/]);
  const consumers = await Promise.all(Object.values(apps).map((app) => listIn(lab, app, "consumerClusters")));
  expect(consumers).toEqual([[AP, US], [US], [AP, US], [AP, EU, US]]);
  for (const app of [apps.plain, apps.refused, apps.raced])
    await expect.poll(() => addressesIn(app, AP)).toEqual(await addressesIn(app, EU));
});

test("removing a provider skips a service that would be left with none, or with none that runs Pods", async ({
  page,
  lab,
  server,
}) => {
  const apps = [
    await share(lab, "fewer", "pair", { consumers: [AP] }, { [EU]: 1, [US]: 1 }),
    await share(lab, "fewer", "alone"),
    await share(lab, "fewer", "idle", { providers: [EU, US], consumers: [AP] }),
  ];
  await selectAll(page, server, "fewer", 3);
  await previewBatch(page, "Remove a cluster…", "Remove a provider", EU);
  await expect(section(page, "Skipped")).toContainText(
    /its last provider, and an empty list would mean all clusters\.fewer \/ alone/,
  );
  await expect(section(page, "Skipped")).toContainText(/us-east is a provider, but runs no Pod.*?fewer \/ idle/);
  await applyBatch(page, 1);
  expect(await Promise.all(apps.map((app) => listIn(lab, app, "providerClusters")))).toEqual([[US], [EU], [EU, US]]);
});

test("one repair mends every service with the same mistake, from the list or from the problem", async ({
  page,
  lab,
  server,
}) => {
  const apps = [];
  for (const name of ["a", "b", "c"]) apps.push(await share(lab, "typo", name, { consumers: ["useast"] }));
  await page.goto(`${server.origin}/?namespace=typo&token=${server.token}`);
  await page.getByLabel("Select typo/a").check();
  await button(page, "Repair…").click();
  await dialog(page).getByRole("radio", { name: "Unknown cluster 1 service" }).check();
  await button(dialog(page), "Preview").click();
  await applyBatch(page, 1);
  await button(dialog(page), "Close").click();

  await expect(button(page, "Change 2 services…")).toBeVisible();
  await button(page, "Change it to us-east…").click();
  await applyBatch(page, 2);
  expect(await Promise.all(apps.map((app) => listIn(lab, app, "consumerClusters")))).toEqual([[US], [US], [US]]);
});

test("imports share the write that brings a CRD, and wait for it without holding up the rest", async ({
  page,
  lab,
  server,
}) => {
  const sharing = { providers: [EU], consumers: [US] };
  for (const name of ["one", "two"])
    await (await DeclaredApp.deploy(lab, { namespace: "mixed", name, pods: { [EU]: 1 } })).exportAndImport(sharing);
  await share(lab, "mixed", "quick");
  lab.fleet.stop("cluster-status");
  await serveKinds(lab, server, AP, ["Service", "EndpointSlice"]);
  await selectAll(page, server, "mixed", 3);
  await previewBatch(page, "Add a cluster…", "Add a consumer", AP);
  await button(dialog(page), "Apply to 3 services").click();
  await expect(dialog(page).getByRole("progressbar")).toHaveAttribute("value", "1");
  await expect(batchResults(page).filter({ hasText: "quick" })).toContainText("Written");

  await button(dialog(page), "Hide").click();
  await serveKinds(lab, server, AP);
  lab.fleet.start("cluster-status");
  await expect(confirmation(page)).toContainText("Add ap-south to the consumers of 3 services: 3 written.");
  for (const name of ["one", "two"]) {
    const { spec } = await lab.hub.get("PropagationPolicy", "mixed", `${name}-serviceimport`);
    expect(spec.placement.clusterAffinity.clusterNames).toEqual([AP, US]);
  }
});

test("with the gate off, the problem syncs all of its services, and stopping says what they lose", async ({
  page,
  lab,
  server,
}) => {
  lab.fleet.stop("gate");
  const apps = [];
  for (const name of ["a", "b", "c"]) apps.push(await share(lab, "gate", name));
  await page.goto(server.link);
  await button(page.getByRole("region", { name: "Problems" }), "Sync 3 services…").click();
  await expect(section(page, "To change")).toContainText(/fairlead\.dev\/sync: "true".*Create Service/);
  await applyBatch(page, 3);
  await expect(batchResults(page)).toHaveText([/Done/, /Done/, /Done/]);
  for (const app of apps) {
    expect(await addressesIn(app, US)).toHaveLength(1);
    expect(await addressesIn(app, US)).toEqual(await addressesIn(app, EU));
  }

  await selectAll(page, server, "gate", 3);
  await button(page, "Stop syncing…").click();
  await expect(section(page, "To change")).toContainText(
    "consumers lose the endpoints that only Fairlead delivers: 1 in us-east.",
  );
  await expect(button(dialog(page), "Apply to 0 services")).toBeDisabled();
  await dialog(page).getByLabel("Accept the warnings of all 3").check();
  await applyBatch(page, 3);
  for (const app of apps) expect(await addressesIn(app, US)).toEqual([]);
});
