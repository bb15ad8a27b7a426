import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { resourcePath } from "@/server/kube/paths";
import { alert, checks, chooseClusters, consumer, fillForm, openService, submitForm, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const deploy = (lab, name, more) =>
  App.deploy(lab, { namespace: "form", name, pods: { [EU]: 2 }, serviceIn: [], ...more });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const rawMcs = (lab, name) =>
  lab.hub.client.request("GET", resourcePath("networking.karmada.io/v1alpha1", "multiclusterservices", "form", name));

/** Has the real apiserver refuse a kind, as a webhook would. Returns a function that lifts the refusal. */
async function refuse(lab, name, resource, expression, message) {
  const base = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name } };
  const path = (plural, each) => resourcePath(base.apiVersion, plural, undefined, each);
  const matchConstraints = {
    resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["CREATE"], resources: [resource] }],
  };
  await lab.hub.client.request("POST", path("validatingadmissionpolicies"), {
    body: { ...base, spec: { matchConstraints, validations: [{ expression, message }] } },
  });
  await lab.hub.client.request("POST", path("validatingadmissionpolicybindings"), {
    body: { ...base, spec: { policyName: name, validationActions: ["Deny"] } },
  });
  return () => lab.hub.client.request("DELETE", path("validatingadmissionpolicybindings", name));
}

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
  expect((await rawMcs(lab, "front")).spec).toEqual({
    types: ["LoadBalancer"],
    ports: [{ name: "http", port: 80 }],
    providerClusters: [{ name: EU }],
  });
});

test("an edit shows its diff, keeps unknown fields, and overwrites nobody", async ({ page, lab, server }) => {
  const app = await (await (await deploy(lab, "edited")).share({ providers: [EU], consumers: [US] })).carry();
  const theirs = (spec) => lab.hub.patch("MultiClusterService", "form", "edited", { spec });
  await theirs({ future: "kept" });
  await openService(page, server, app.id);
  await page.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("group", { name: "Consumers" })).toBeVisible();
  await chooseClusters(page, "Consumers", [AP]);
  await expect(page.getByRole("region", { name: "Diff" })).toContainText(
    /ap-south becomes a consumer, and gains 2 endpoints.*us-east stops being a consumer.*- +- name: us-east\+ +- name: ap-south/,
  );

  await theirs({ consumerClusters: [{ name: EU }], providerClusters: [] });
  await expect
    .poll(async () => (await (await server.get("/services/form/edited")).json()).form.consumers)
    .toEqual([EU]);
  await submitForm(page, "Save");
  await expect(checks(page)).toContainText(["Someone changed the consumers to eu-west"]);
  expect((await rawMcs(lab, "edited")).spec.consumerClusters).toEqual([{ name: EU }]);
  await page.reload();
  await expect(checks(page)).toContainText(["Someone changed the consumers to eu-west"]);
  await button(page, "Keep mine, and see the diff").click();
  await expect(page.getByRole("region", { name: "Diff" })).toContainText("- name: eu-west+");
  await submitForm(page, "Save");
  await expect(page.getByRole("region", { name: "Diagnosis" })).toBeVisible();
  expect((await rawMcs(lab, "edited")).spec).toMatchObject({ future: "kept", consumerClusters: [{ name: AP }] });
  expect((await rawMcs(lab, "edited")).spec.providerClusters ?? []).toEqual([]);
});

async function repair(page, label, shown) {
  await page.getByRole("region", { name: "Diagnosis" }).getByRole("button", { name: label }).click();
  await expect(page.getByRole("dialog")).toContainText(shown);
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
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
