import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { clusterObject } from "@/lab/shapes/cluster";
import { App } from "@/lab/stage";
import { resourcePath } from "@/server/kube/paths";
import * as written from "@/tests/support/manifests";
import { refuse } from "@/tests/support/refusal";
import {
  alert,
  checks,
  chooseClusters,
  confirmation,
  consumer,
  fillForm,
  openService,
  pick,
  submitForm,
  verdict,
} from "../pages";
import { AP, EU, test, US } from "./fixtures";

const deploy = (lab, name, more) =>
  App.deploy(lab, { namespace: "form", name, pods: { [EU]: 2 }, serviceIn: [], ...more });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const rawMcs = (lab, name) =>
  lab.hub.client.request("GET", resourcePath("networking.karmada.io/v1alpha1", "multiclusterservices", "form", name));

test("errors block, warnings need a tick, a reload loses nothing and a double click creates one", async ({
  page,
  lab,
  server,
}) => {
  const app = await deploy(lab, "checked");
  await lab.api(US).put(app.service());
  await fillForm(page, server, app.id, { providers: [AP], consumers: [US] });
  const providers = page.getByRole("group", { name: "Providers" });
  await expect(providers).toContainText(/eu-west.*2 Pods.*ap-south is a provider, but runs no Pod/);
  await expect(button(page, "Create")).toBeDisabled();

  await chooseClusters(page, "Providers", [EU]);
  await page.getByLabel("Let Fairlead sync it").check();
  await page.reload();
  await expect(consumer(page, US)).toContainText("2 of 2");
  await expect(button(page, "Create")).toBeDisabled();
  await checks(page).filter({ hasText: "Karmada would overwrite" }).getByRole("checkbox").check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /fairlead\.dev\/sync: "true".*consumerClusters:\n +- name: us-east/s,
  );
  expect(await lab.hub.get("MultiClusterService", "form", "checked")).toBeUndefined();

  await button(page, "Create").dblclick();
  await expect(verdict(page)).toContainText("us-east has all 2 ready endpoints.");
});

test("the control plane's refusal appears at its field", async ({ page, lab, server }) => {
  await refuse(
    lab,
    "picky",
    "multiclusterservices",
    "object.metadata.name != 'picky'",
    "spec.consumerClusters: not these",
  );
  await fillForm(page, server, (await deploy(lab, "picky")).id, { consumers: [US] });
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("group", { name: "Consumers" })).toContainText("not these", { timeout: 2000 });
  }).toPass();
  await expect(button(page, "Create")).toBeDisabled();
});

test("when only some of an import's objects are created, the form says which, and resumes", async ({
  page,
  lab,
  server,
}) => {
  const app = await deploy(lab, "halfway");
  const lift = await refuse(
    lab,
    "halfway",
    "serviceimports",
    "request.dryRun || !object.metadata.name.startsWith('halfway')",
    "not today",
  );
  const probe = { kind: "ServiceImport", metadata: { namespace: "form", name: "halfway-probe" } };
  const isRefused = () =>
    lab.hub.put(probe).then(
      () => lab.hub.delete("ServiceImport", "form", "halfway-probe").then(() => false),
      () => true,
    );
  await expect.poll(isRefused).toBe(true);
  await fillForm(page, server, app.id, { goal: "Export and import", consumers: [US] });
  await submitForm(page);
  await expect(alert(page)).toContainText(
    /ServiceImport form\/halfway failed.*not today.*halfway-export.*ServiceExport form\/halfway/,
  );
  await lift();
  await expect.poll(isRefused).toBe(false);
  await submitForm(page, "Resume");
  await expect(page).toHaveURL(/halfway\?kind=ServiceImport/);
  expect((await lab.hub.get("ServiceImport", "form", "halfway")).spec.ports).toMatchObject([
    { name: "http", port: 80 },
  ]);
});

test("pasted YAML fills the form, which makes a load-balancer service", async ({ page, lab, server }) => {
  await deploy(lab, "front");
  await page.goto(`${server.origin}/create?token=${server.token}`);
  await button(page, "Paste YAML…").click();
  const yaml = (indent) =>
    `kind: MultiClusterService\nmetadata: {name: front, namespace: form}\nspec:\n${indent}types: [LoadBalancer]\n${indent}range: {clusterNames: [${EU}]}\n`;
  await page.getByRole("textbox").fill(yaml("\t"));
  await expect(page.getByRole("dialog")).toContainText("Line 4: it is indented with a tab");
  await page.getByRole("textbox").fill(yaml("  "));
  await button(page, "Fill the form").click();
  await expect(checks(page)).toContainText(["No provider has given this LoadBalancer service an address."]);
  await submitForm(page);
  await expect(verdict(page)).toContainText("load balancer");
  await expect(button(page, "Sync…")).toHaveCount(0);
  await button(page, "Serve through the gateway…").click();
  await expect(page.getByRole("dialog", { name: "Serve form/front through the gateway" })).toBeVisible();
  expect((await rawMcs(lab, "front")).spec).toEqual({
    types: ["LoadBalancer"],
    ports: [{ name: "http", port: 80 }],
    providerClusters: [{ name: EU }],
  });
});

test("a paste offers the Service's name, and chooses no cluster for a list that is in doubt", async ({
  page,
  lab,
  server,
}) => {
  await deploy(lab, "till");
  await page.goto(`${server.origin}/create?token=${server.token}`);
  await button(page, "Paste YAML…").click();
  const { spec, ...declared } = written.mcs({}, { namespace: "form", name: "till-mcs" });
  const misplaced = { ...declared, spec: { types: spec.types }, providerClusters: [{ name: EU }] };
  const files = [written.service({}, { namespace: "form", name: "till" }), misplaced];
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill(`$ cat *.yaml\n${written.yamlOf(files, "")}`);
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("no field providerClusters at its top level");
  await button(page, "Fill it as till").click();
  await expect(page.getByRole("combobox", { name: "Service" })).toHaveValue("till");
  await expect(page.getByRole("group", { name: "Providers" })).toContainText("2 Pods");
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await expect(button(page, "Create")).toBeDisabled();
});

test("a service that exists leads to its Edit, and a deleted import can be made again", async ({
  page,
  lab,
  server,
}) => {
  const { id } = await deploy(lab, "again", { pods: { [EU]: 1, [US]: 1 } });
  await fillForm(page, server, id, { goal: "Export and import", providers: [EU], consumers: [AP] });
  await submitForm(page);
  await expect(confirmation(page)).toContainText("Created form/again.");

  await page.goto(
    `${server.origin}/create?goal=import&namespace=form&name=again&providers=${EU}&consumers=${AP}&sync=true`,
  );
  await expect(checks(page)).toContainText(["form/again has a ServiceImport already."]);
  await expect(page.getByRole("region", { name: "YAML" })).toHaveCount(0);
  await page.getByRole("link", { name: "Edit the existing service" }).click();
  await expect(page.getByRole("heading", { name: "Edit form/again" })).toBeVisible();
  await page.getByRole("link", { name: "Cancel" }).click();
  await button(page, "Delete…").click();
  await expect(page.getByRole("dialog")).toContainText("The PropagationPolicy again-export stays");
  await submitForm(page, "Delete");
  await expect(confirmation(page)).toContainText("accepted the deletion of form/again.");

  await fillForm(page, server, id, { goal: "Export and import", providers: [EU, US], consumers: [AP] });
  await expect(page.getByRole("list", { name: "Writes" })).toContainText("Change PropagationPolicy form/again-export");
  await submitForm(page);
  await expect(confirmation(page)).toContainText("Created form/again.");
  const { spec } = await lab.hub.get("PropagationPolicy", "form", "again-export");
  expect(spec.placement.clusterAffinity.clusterNames).toEqual([EU, US]);
});

test("a workload gets its Service too, and the preview fits a small laptop", async ({ page, lab, server }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  // Nothing accepts the services of the earlier tests, and the form draws no graph while the gate seems to be off.
  await (await deploy(lab, "accepted")).share({ providers: [EU], consumers: [US] });
  const { id } = await deploy(lab, "bare");
  await lab.hub.delete("Service", "form", "bare");
  await lab.hub.put(written.deployment({ labels: { app: "bare" } }, id));
  await expect
    .poll(async () => (await (await server.get("/form-options")).json()).workloads)
    .toMatchObject([{ ...id, ports: ["web 8080"] }]);
  await fillForm(page, server, id, { consumers: [US] });
  await expect(page.getByLabel("Create the Service too")).toBeChecked();
  await button(page, "Create").scrollIntoViewIfNeeded();
  await expect(consumer(page, US)).toContainText("2 of 2");
  for (const node of [page.getByRole("group", { name: `Provider ${EU}` }), consumer(page, US)])
    await expect(node).toBeInViewport({ ratio: 1 });
  await submitForm(page);
  await expect(confirmation(page)).toContainText("Created form/bare.");
  expect((await lab.hub.get("Service", "form", "bare")).spec).toMatchObject({
    selector: { app: "bare" },
    ports: [{ name: "web", port: 8080, targetPort: 8080 }],
  });
});

async function repair(page, label, shown) {
  await page.getByRole("region", { name: "Diagnosis" }).getByRole("button", { name: label }).click();
  await expect(page.getByRole("dialog")).toContainText(shown);
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(confirmation(page)).toContainText(label);
}

test("a delete says what stays, its dry run deletes nothing, and the orphans can be removed", async ({
  page,
  lab,
  server,
}) => {
  const app = await (await (await deploy(lab, "doomed")).share({ providers: [EU], consumers: [US] })).carry();
  await lab.hub.patch("MultiClusterService", "form", "doomed", {
    metadata: { finalizers: null, annotations: { "meta.helm.sh/release-name": "shop" } },
  });
  await openService(page, server, app.id);
  await button(page, "Delete…").click();
  await expect(page.getByRole("dialog")).toContainText(
    /The copies.*will be removed from.*us-east.*The workload stays.*Helm owns/,
  );
  expect((await rawMcs(lab, "doomed")).metadata.deletionTimestamp).toBeUndefined();
  await submitForm(page, "Delete");
  await page.getByRole("link", { name: "doomed" }).click();
  await repair(page, "Remove the orphans", /Delete Work.*Delete EndpointSlice form\/eu-west-doomed.* in us-east/);
  await expect(page.getByText("There is no multi-cluster service form/doomed.")).toBeVisible();
});

test("a misnamed service with old fields and a typo is mended by its buttons", async ({ page, lab, server }) => {
  await deploy(lab, "ledger");
  await lab.hub.put({
    kind: "MultiClusterService",
    metadata: { namespace: "form", name: "ledger-cross" },
    spec: { types: ["CrossCluster"], serviceProvisionClusters: [EU], serviceConsumptionClusters: ["useast"] },
  });
  await openService(page, server, { namespace: "form", name: "ledger-cross" });
  await repair(page, "Rename it to ledger", "Delete MultiClusterService form/ledger-cross");
  await expect(page).toHaveURL(/\/form\/ledger$/);
  await repair(page, "Convert the old fields", "+  providerClusters:");
  await repair(page, `Change it to ${US}`, `+    - name: ${US}`);
  expect((await rawMcs(lab, "ledger")).spec).toEqual({
    types: ["CrossCluster"],
    range: {},
    providerClusters: [{ name: EU }],
    consumerClusters: [{ name: US }],
  });
});

test("an import gets its missing policy and the Service's port names", async ({ page, lab, server }) => {
  const app = await deploy(lab, "pages", { serviceIn: [EU] });
  const sharing = { providers: [EU], spec: { ports: [{ port: 80, protocol: "TCP" }] } };
  await app.exportAndImport({ ...sharing, consumers: [] });
  await openService(page, server, app.id);
  await repair(page, "Add the missing policy", "propagateDeps: true");
  expect(await lab.hub.get("PropagationPolicy", "form", "pages-import")).toBeDefined();
  await (await app.exportAndImport({ ...sharing, consumers: [US] })).carry();
  await repair(page, "Copy the Service's ports", "name: http");
  expect((await lab.hub.get("ServiceImport", "form", "pages")).spec.ports).toMatchObject([{ name: "http" }]);
});

test("among hundreds, a Service and clusters are found by typing", async ({ page, lab, server }) => {
  const numbers = Array.from({ length: 120 }, (_, index) => index);
  await deploy(lab, "needle");
  await Promise.all(
    numbers.flatMap((number) => [
      lab.hub.put(clusterObject(`edge-${number}`, {})),
      lab.hub.put(written.service({ clusterIP: "None" }, { namespace: "form", name: `hay-${number}` })),
    ]),
  );
  await page.goto(`${server.origin}/create?token=${server.token}`);
  await pick(page, "Namespace", "form");
  const picker = page.getByRole("combobox", { name: "Service" });
  await picker.click();
  await expect(page.getByText(/^\d+ more\. Type to find them\.$/)).toBeVisible();
  await picker.pressSequentially("eedl");
  await expect(page.getByRole("option")).toHaveText(["needle"]);
  await picker.press("Enter");
  await expect(picker).toHaveValue("needle");

  const consumers = page.getByRole("group", { name: "Consumers" });
  await consumers.getByPlaceholder("Search 123 clusters").fill("edge-7");
  await consumers.getByRole("button", { name: "Tick these 11" }).click();
  await consumers.getByRole("searchbox").fill("east");
  await consumers.getByRole("checkbox", { name: US }).check();
  await expect(page.getByRole("region", { name: "YAML" })).toContainText(
    /name: edge-7\s.*name: edge-79\s+- name: us-east/s,
  );
});
