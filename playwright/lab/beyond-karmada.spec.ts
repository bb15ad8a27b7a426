import { expect } from "@playwright/test";
import { startFairlead } from "@/lab/fairlead";
import { serveNodePort, stageNode } from "@/lab/gateway";
import { stageExport } from "@/lab/plain-hub";
import { freePorts } from "@/lab/processes/ports";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { App } from "@/lab/stage";
import { checks, chooseClusters, consumer, createByForm, fillForm, pick, submitForm, verdict } from "../pages";
import { AP, EU, test, US } from "./fixtures";

test("a load balancer is created by form, and answers at the address on its page", async ({ page, lab, server }) => {
  const [port] = await freePorts(1);
  const spec = { type: "NodePort", ports: [{ ...HTTP_PORT, port }] };
  const { id } = await App.deploy(lab, { namespace: "edge", name: "front", pods: { [EU]: 3, [US]: 1 }, spec });
  await Promise.all([EU, US].map((cluster) => stageNode(lab, cluster)));
  const [eu, us] = await Promise.all([EU, US].map((cluster) => serveNodePort(lab, id, cluster)));
  await fillForm(page, server, id, { goal: "load balancer", tick: ["Serve it with Fairlead's gateway"] });
  await expect(checks(page)).toContainText([/gateway/]);
  await submitForm(page);
  await expect(page.getByRole("region", { name: "Diagnosis" })).toContainText("gateway-not-running");

  const gateway = startFairlead(lab.processes, ["gateway", "--kubeconfig", lab.kubeconfig]);
  try {
    const panel = page.getByRole("region", { name: `127.0.0.1:${port}` });
    await expect(panel.getByRole("listitem")).toContainText([/eu-west.*75%/, /us-east.*25%/]);
    eu.stop();
    await expect(panel.getByRole("listitem")).toContainText([/eu-west.*0 of 1 up/, /us-east.*100%/]);
    expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toBe(`${US}-node`);
  } finally {
    await lab.hub.delete("MultiClusterService", id.namespace, id.name);
    await gateway.stop();
    for (const node of [eu, us]) node.stop();
  }
});

test("a Headless import is created by form, and its page lists each Pod's name", async ({ page, lab, server }) => {
  const spec = { clusterIP: "None" };
  const app = await App.deploy(lab, { namespace: "data", name: "db", pods: { [EU]: 2 }, stateful: true, spec });
  const { id } = app;
  await createByForm(page, server, id, { goal: "Export and import", consumers: [US], tick: ["Let Fairlead sync it"] });
  expect((await lab.hub.get("ServiceImport", "data", "db")).spec.type).toBe("Headless");
  // The lab has no scheduler to follow the policies.
  await app.place({ kind: "ServiceExport", metadata: id }, [EU]);
  await app.place({ kind: "ServiceImport", metadata: id, spec: { type: "Headless", ports: [] } }, [US]);
  await expect(consumer(page, US)).toContainText("2 of 2");
  await expect(page.getByRole("cell", { name: "derived-db.data.svc" })).toContainText(["db-0.", "db-1."]);
  await expect.poll(async () => (await lab.api(US).get("Service", "data", "derived-db"))?.spec.clusterIP).toBe("None");
});

test("on a hub that is not Karmada, an import is created, synced and edited by form", async ({ page, lab, serve }) => {
  // One of the lab's members has the two CRDs and nothing of Karmada's.
  const hub = lab.api(AP);
  await stageExport({ ...lab, hub, members: [EU, US] }, { namespace: "plain", name: "web", pods: { [EU]: 2 } });
  const members = [EU, US].flatMap((member) => ["--member", `${member}=${member}`]);
  // The form opens before Fairlead knows what kind of hub it has.
  lab.processes.signal(AP, "SIGSTOP");
  const server = await serve("--kubeconfig", lab.kubeconfig, "--context", AP, "--grace", "1s", ...members);
  await page.goto(`${server.origin}/create?token=${server.token}`).finally(() => lab.processes.signal(AP, "SIGCONT"));
  await expect(page.getByText("These are the Services that members export.")).toBeVisible();
  await pick(page, "Namespace", "plain");
  await pick(page, "Service", "web");
  await chooseClusters(page, "Consumers", [US]);
  await expect(page.getByRole("region", { name: "YAML" })).toContainText(`fairlead.dev/consumers: ${US}`);
  await submitForm(page);
  await expect(verdict(page)).toContainText(`${US} has all 2 ready endpoints`);
  await expect(page.getByRole("main")).not.toContainText("Karmada");

  await page.getByRole("link", { name: "Edit" }).click();
  await expect(page.getByRole("button", { name: "Save", exact: true })).toBeVisible();
  await chooseClusters(page, "Consumers", [EU, US]);
  await submitForm(page, "Save");
  await expect(verdict(page)).toContainText(`${EU} and ${US} have all 2 ready endpoints`);
  expect((await hub.get("ServiceImport", "plain", "web")).metadata.annotations).toEqual({
    "fairlead.dev/consumers": `${EU},${US}`,
    "fairlead.dev/sync": "true",
  });
});
