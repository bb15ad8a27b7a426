import { expect } from "@playwright/test";
import { App } from "@/lab/stage";
import { resourcePath } from "@/server/kube/paths";
import { checks, chooseClusters, confirmation, fillForm, interactive, submitForm } from "../pages";
import { AP, EU, serveKinds, test, US } from "./fixtures";

const SYNC = "fairlead.dev/sync";

const deploy = (lab, name) => App.deploy(lab, { namespace: "edit", name, pods: { [EU]: 2, [US]: 1 }, serviceIn: [] });
const share = async (lab, name, sharing) =>
  (await (await deploy(lab, name)).share({ providers: [EU, US], consumers: [AP], ...sharing })).carry();
const raw = (lab, name) =>
  lab.hub.client.request("GET", resourcePath("networking.karmada.io/v1alpha1", "multiclusterservices", "edit", name));
const group = (page, name) => page.getByRole("group", { name });
const box = (page, list, cluster) => group(page, list).getByRole("checkbox", { name: cluster });
const diff = (page) => page.getByRole("region", { name: "Diff" });

async function listsOf(lab, name) {
  const { spec, metadata } = await raw(lab, name);
  const names = (targets = []) => targets.map((target) => target.name);
  return [names(spec.providerClusters), names(spec.consumerClusters), metadata.annotations?.[SYNC]];
}

async function openEditor(page, server, name) {
  await page.goto(`${server.origin}/services/edit/${name}/edit?token=${server.token}`);
  await expect(diff(page)).toBeVisible();
  await interactive(page);
  return page;
}

async function save(page, name) {
  await submitForm(page, "Save");
  await expect(confirmation(page)).toContainText(`Saved edit/${name}.`);
}

test("an edit shows its diff, keeps unknown fields, and keeps what kubectl changed meanwhile", async ({
  page,
  lab,
  server,
}) => {
  await share(lab, "merged");
  const kubectl = (body) => lab.hub.patch("MultiClusterService", "edit", "merged", body);
  await kubectl({ spec: { future: "kept" }, metadata: { annotations: { [SYNC]: "true" } } });
  await expect.poll(async () => (await (await server.get("/services/edit/merged")).json()).form?.sync).toBe(true);
  await openEditor(page, server, "merged");
  await box(page, "Providers", US).uncheck();
  await box(page, "Providers", US).check();
  await box(page, "Consumers", EU).check();
  await expect(diff(page)).toContainText(
    /eu-west becomes a consumer\. eu-west gains 1 endpoint of us-east\..*\+ +- name: eu-west/,
  );

  await kubectl({
    spec: { providerClusters: [{ name: EU }], consumerClusters: [{ name: AP }, { name: US }] },
    metadata: { annotations: { [SYNC]: null } },
  });
  const theirs = [
    "Someone removed us-east from the providers.",
    "Someone added us-east to the consumers.",
    "Someone turned this off",
  ];
  await expect(checks(page)).toContainText(theirs);
  await page.reload();
  await expect(checks(page)).toContainText(theirs);
  await expect(box(page, "Providers", US)).not.toBeChecked();
  await save(page, "merged");
  expect(await listsOf(lab, "merged")).toEqual([[EU], [AP, EU, US], undefined]);
  expect((await raw(lab, "merged")).spec.future).toBe("kept");
});

test("two people who each add a cluster have no conflict", async ({ page, otherPage, lab, server }) => {
  await share(lab, "both");
  await box(await openEditor(page, server, "both"), "Consumers", EU).check();
  await box(await openEditor(otherPage, server, "both"), "Consumers", US).check();
  await save(otherPage, "both");
  await expect(group(page, "Consumers")).toContainText("Someone added us-east to the consumers. Your edit keeps that.");
  await save(page, "both");
  expect(await listsOf(lab, "both")).toEqual([[EU, US], [AP, EU, US], undefined]);
});

for (const [choice, consumers] of [
  ["Take theirs", [AP]],
  ["Keep mine, and see the diff", [US]],
]) {
  test(`"${choice}" settles the list that is in conflict, and no other`, async ({ page, otherPage, lab, server }) => {
    const name = choice.slice(0, 4).toLowerCase();
    await share(lab, name, { consumers: [AP, US] });
    await box(await openEditor(page, server, name), "Providers", US).uncheck();
    await chooseClusters(page, "Consumers", [US]);
    await box(await openEditor(otherPage, server, name), "Consumers", US).uncheck();
    await otherPage.getByLabel("Let Fairlead sync it").check();
    await save(otherPage, name);

    await expect(group(page, "Consumers")).toContainText(
      /Someone removed us-east.*Yours is us-east, and theirs is ap-south/,
    );
    await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
    await group(page, "Consumers").getByRole("button", { name: choice }).click();
    await expect(diff(page)).toContainText(/- +- name: us-east/);
    await save(page, name);
    expect(await listsOf(lab, name)).toEqual([[EU], consumers, "true"]);
  });
}

test("a change that waits for a CRD holds up no other, and turning Sync on waits for none", async ({
  page,
  otherPage,
  lab,
  server,
}) => {
  const imported = (name) => lab.hub.get("ServiceImport", "edit", name);
  await fillForm(otherPage, server, (await deploy(lab, "quick")).id, { goal: "Export and import", consumers: [AP] });
  await submitForm(otherPage);
  await expect(confirmation(otherPage)).toContainText("Created edit/quick.");

  await serveKinds(lab, server, AP, ["Service", "EndpointSlice"]);
  await fillForm(page, server, (await deploy(lab, "slow")).id, { goal: "Export and import", consumers: [AP] });
  await expect(page.getByRole("region", { name: "YAML" })).toContainText("The CRDs are propagated first");
  await submitForm(page);
  await expect.poll(() => lab.hub.get("ClusterPropagationPolicy", undefined, "serviceimports-crd")).toBeDefined();

  await otherPage.getByRole("link", { name: "Edit", exact: true }).click();
  await otherPage.getByLabel("Let Fairlead sync it").check();
  await save(otherPage, "quick");
  expect([(await imported("quick")).metadata.annotations[SYNC], await imported("slow")]).toEqual(["true", undefined]);

  await serveKinds(lab, server, AP);
  await expect(confirmation(page)).toContainText("Created edit/slow.");
  expect(await imported("slow")).toBeDefined();
});
