import type { Browser } from "@playwright/test";
import pLimit from "p-limit";
import { ANNOTATION } from "@/core/objects/keys";
import { serveFairlead } from "@/lab/fairlead";
import { type Lab, startLab } from "@/lab/lab";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { handWrittenSlice, service } from "@/lab/shapes/kubernetes";
import { pause, until } from "@/server/timing";
import { quantile } from "../stats";
import { openTab, type Server, show } from "./probes";

const NAMESPACE = "bench";
const SERVICES = 1000;
export const PROVIDER = "eu-west";
export const CONSUMER = "us-east";

const idOf = (index: number) => ({ namespace: NAMESPACE, name: `svc-${index % SERVICES}` });

/** Gives a service's slice this many endpoints. */
export function setEndpoints(lab: Lab, index: number, amount: number) {
  const id = idOf(index);
  const block = index % SERVICES;
  return lab.api(PROVIDER).put(
    handWrittenSlice(
      id,
      `${id.name}-own`,
      Array.from({ length: amount }, (_, host) => `10.10.${block >> 3}.${((block & 7) << 5) + host + 1}`),
    ),
  );
}

/** A lab of real apiservers whose services Fairlead's engine syncs. */
export async function crowdedLab() {
  const lab = await startLab({ members: [PROVIDER, CONSUMER], standIns: false });
  const apis = [lab.hub, lab.api(PROVIDER), lab.api(CONSUMER)];
  await Promise.all(apis.map((api) => api.put({ kind: "Namespace", metadata: { name: NAMESPACE } })));
  await pLimit(20).map(Array(SERVICES).keys(), async (index) => {
    const id = idOf(index);
    const declared = multiClusterService(
      id,
      { providerClusters: targets([PROVIDER]), consumerClusters: targets([CONSUMER]) },
      false,
    );
    await Promise.all([
      ...apis.map((api) => api.put(service(id, { selector: undefined, clusterIP: "None" }))),
      setEndpoints(lab, index, 3),
    ]);
    await lab.hub.put({ ...declared, metadata: { ...declared.metadata, annotations: { [ANNOTATION.sync]: "true" } } });
  });
  return lab;
}

export async function serveSettled(lab: Lab, ...flags: string[]): Promise<Server> {
  const server = await serveFairlead(lab.processes, ["--kubeconfig", lab.kubeconfig, "--grace", "0", ...flags]);
  await settled(server);
  return server;
}

export async function settled(server: Server): Promise<void> {
  const allHealthy = async () => (await (await server.get("/services?limit=0")).json()).healths?.healthy === SERVICES;
  if (!(await until(allHealthy, 300_000, 500)))
    throw new Error(`The services did not all turn healthy: ${server.output().slice(-500)}`);
}

/** The watch path: from a write to a real apiserver until Chromium has painted it, and what more tabs cost. */
export async function measureOnLab(browser: Browser): Promise<void> {
  const lab = await crowdedLab();
  try {
    const server = await serveSettled(lab);
    await pause(5000);
    const page = await openTab(browser, server);
    await page.goto(`${server.origin}/services/${NAMESPACE}/svc-0`);
    const painted: number[] = [];
    for (let turn = 0; turn < 60; turn++) {
      const amount = 4 + (turn % 4);
      await pause(400);
      const shown = page.evaluate<number>(
        `new Promise((done) => { const look = () => document.querySelector("fieldset")?.textContent.includes("${amount} of ${amount} ready") ? requestAnimationFrame(() => done(Date.now())) : requestAnimationFrame(look); look(); })`,
      );
      const written = Date.now();
      await setEndpoints(lab, 0, amount);
      painted.push((await shown) - written);
    }
    show(`A change in a member is painted, with ${SERVICES} services (p95)`, quantile(painted, 0.95), "ms");

    const requests = lab.proxy.record();
    // Heartbeats, renewed watches and the Lease cause requests however many tabs are open, so they are not counted.
    const caused = () =>
      requests.filter(({ path }) => !/^\/version|cluster\.karmada\.io\/v1alpha1$|watch=true|\/leases\//.test(path))
        .length;
    const paths = ["/", "/matrix", "/topology", "/clusters", `/clusters/${CONSUMER}`];
    const tabs = [];
    for (let index = 0; index < 50; index++) {
      const tab = await openTab(browser, server);
      await tab.goto(
        server.origin + (paths[index] ?? `/services/${NAMESPACE}/svc-${index}${index % 5 ? "" : "?tab=timeline"}`),
      );
      tabs.push(tab);
    }
    await pause(10_000);
    show("Requests to apiservers that 50 more tabs cause", caused());
    await Promise.all([page, ...tabs].map((tab) => tab.close()));
  } finally {
    await lab.close();
  }
}
