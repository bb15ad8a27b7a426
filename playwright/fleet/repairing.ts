import { expect } from "@playwright/test";
import { omit } from "es-toolkit";
import { LABEL } from "@/core/objects/keys";
import { objectPath } from "@/server/kube/paths";
import { diagnosis, interactive, openService, submitForm } from "../pages";

/** Clicks the repair on the service's page, and applies it. */
export async function repair(page, site, name, label) {
  await expect
    .poll(async () =>
      (await site.report(name)).findings?.filter(({ severity }) => severity !== "info").map((each) => each.repair),
    )
    .toContain(label);
  await openService(page, site.server, site.id(name));
  await interactive(page);
  await diagnosis(page)
    .getByRole("button", { name: `${label}…` })
    .first()
    .click();
  await expect(page.getByRole("dialog").getByText("Running the dry run")).toHaveCount(0);
  await submitForm(page, "Apply");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

/** The addresses to which a member's Service of this name leads, by that member's own apiserver. */
export async function addressesIn(site, cluster, name) {
  const member = await site.fleet.member(cluster);
  const ports = (await member.get("Service", site.namespace, name))?.spec.ports.map((port) => port.name) ?? [];
  const slices = await member.list("EndpointSlice", {
    namespace: site.namespace,
    labelSelector: `${LABEL.serviceName}=${name}`,
  });
  return slices
    .filter((slice) => slice.ports.some((port) => ports.includes(port.name)))
    .flatMap(({ endpoints }) => endpoints.flatMap(({ addresses, conditions }) => (conditions.ready ? addresses : [])))
    .sort();
}

/** The second member calls just the first one's Pods, and only then may the console say that all is well. */
export async function expectWorking(site, name, calledAs = name) {
  const [provider, consumer] = site.fleet.reachable;
  await expect.poll(() => site.readyPods(provider, name)).toHaveLength(2);
  const pods = (await site.readyPods(provider, name)).map(({ status }) => status.podIP).sort();
  await expect.poll(() => addressesIn(site, consumer, calledAs)).toEqual(pods);
  await expect.poll(() => site.report(name)).toMatchObject({ codes: [], converging: false, health: "healthy" });
}

/** The Work in a cluster's execution namespace that holds a slice with endpoints of the service, whole. */
export async function sliceWork(site, cluster, label, name) {
  const namespace = `karmada-es-${cluster}`;
  const works = await site.hub.list("Work", {
    namespace,
    labelSelector: `${label}=${name},${label}space=${site.namespace}`,
  });
  const { metadata } = works.find(({ spec }) => spec.workload.manifests[0]?.endpoints?.length);
  return site.hub.client.request("GET", objectPath("Work", namespace, metadata.name));
}

/** A copy of a Work, as Karmada would have left it behind. The webhook gives it an id of its own. */
export const leftBehind = (
  { kind, metadata: { name, namespace, labels, annotations, finalizers }, spec },
  changes,
) => ({
  kind,
  spec,
  metadata: {
    name,
    namespace,
    labels: omit(labels, ["work.karmada.io/permanent-id"]),
    annotations,
    finalizers,
    ...changes,
  },
});

/** The collected Work of a slice that the provider does not have. Its address is one for documentation. */
export function outlived(work, changes) {
  const copy = leftBehind(structuredClone(work), { name: `${work.metadata.name}-gone`, ...changes });
  const [slice] = copy.spec.workload.manifests;
  slice.metadata.name += "-gone";
  slice.endpoints = [{ addresses: ["192.0.2.1"], conditions: { ready: true } }];
  return copy;
}
