// Every number here is counted from the slices in the lab's apiservers, with none of Fairlead's code.
import { expect } from "@playwright/test";
import { sumBy } from "es-toolkit";
import { targets } from "@/lab/shapes/karmada";
import { App } from "@/lab/stage";
import { consumer, openService } from "../pages";
import { AP, EU, test, US } from "./fixtures";

const NAMESPACE = "counted";
const CLUSTERS = [AP, EU, US];
const SERVICES = [
  { name: "catalog", pods: { [EU]: 3, [US]: 2 }, consumers: [AP, EU, US] },
  { name: "cart", pods: { [EU]: 2 }, consumers: [AP, US] },
  { name: "invoices", pods: { [US]: 4 }, consumers: [AP, EU], calledAs: "derived-invoices" },
  { name: "storefront", pods: { [EU]: 1 }, consumers: [] },
];

async function stage(lab, { name, pods, consumers, calledAs }) {
  const app = await App.deploy(lab, { namespace: NAMESPACE, name, pods });
  const providers = Object.keys(pods);
  if (calledAs) return (await app.exportAndImport({ providers, consumers })).carry();
  if (consumers.length > 0) return (await app.share({ providers, consumers })).carry();
  return app.share({ providers, consumers, spec: { types: ["LoadBalancer"], providerClusters: targets(providers) } });
}

const readSlices = async (lab, clusters) =>
  Object.fromEntries(
    await Promise.all(
      clusters.map(async (name) => [name, await lab.api(name).list("EndpointSlice", { namespace: NAMESPACE })]),
    ),
  );

const readyAddresses = (slices, service, { ownOnly = false } = {}) =>
  slices
    .filter(({ metadata: { labels } }) => labels["kubernetes.io/service-name"] === service)
    .filter(
      ({ metadata: { labels } }) => !ownOnly || !labels["endpointslice.kubernetes.io/managed-by"].includes("karmada"),
    )
    .flatMap(({ endpoints }) => endpoints.filter(({ conditions }) => conditions.ready))
    .map(({ addresses }) => addresses[0]);

/** `slices` has those of the paused member as they were before the pause, which is also what Karmada collected. */
function truthOf(slices, paused) {
  const provided = ({ name }, cluster) => readyAddresses(slices[cluster], name, { ownOnly: true });
  const counts = (service, cluster) => {
    const providers = Object.keys(service.pods);
    const held = readyAddresses(slices[cluster], service.calledAs ?? service.name);
    const heldOf = (among) => among.flatMap((each) => provided(service, each)).filter((each) => held.includes(each));
    const live = heldOf(providers.filter((each) => each !== paused)).length;
    const unverified = heldOf(providers.filter((each) => each === paused)).length;
    const expected = sumBy(providers, (each) => provided(service, each).length);
    return { live, unverified, expected, dead: held.length - live - unverified };
  };
  const tally = (services, cluster) => {
    const sum = (field) => sumBy(services, (service) => counts(service, cluster)[field]);
    const beside = ["dead", "unverified"].flatMap((field) => (sum(field) ? `${sum(field)} ${field}` : []));
    return [`${sum("live")} of ${sum("expected")} live`, ...beside].join(", ");
  };
  const consumedIn = (cluster) => SERVICES.filter(({ consumers }) => consumers.includes(cluster));
  return {
    asConsumer: (service, cluster) => (cluster === paused ? "Not read" : tally([service], cluster)),
    asProvider(service, cluster) {
      const { length } = provided(service, cluster);
      return cluster === paused ? `${length} unverified` : `${length} of ${length} ready`;
    },
    total(cluster) {
      const ready = sumBy(SERVICES, (service) => provided(service, cluster).length);
      const services = `${consumedIn(cluster).length} services[^P]*`;
      if (cluster === paused) return new RegExp(`^Not known\\s+${services}Provides an unknown number of endpoints$`);
      const provides = ready > 0 ? `Provides ${ready} ready endpoints` : "";
      return new RegExp(`^${tally(consumedIn(cluster), cluster)}\\s+${services}${provides}$`);
    },
  };
}

const matrixRow = (page, name) => page.getByRole("table", { name: "Matrix" }).getByRole("row", { name });
const openMatrix = (page, server) => page.goto(`${server.origin}/matrix?token=${server.token}`);

async function expectMatrix(page, truth) {
  await expect(page.getByRole("columnheader")).toHaveText([
    "Service",
    ...CLUSTERS.map((name) => new RegExp(`^${name}`)),
  ]);
  for (const service of SERVICES) {
    const cellOf = (cluster) => {
      if (service.consumers.includes(cluster)) return truth.asConsumer(service, cluster);
      return cluster in service.pods ? `Provider: ${truth.asProvider(service, cluster)}` : "";
    };
    await expect(matrixRow(page, `/ ${service.name}`).getByRole("cell")).toHaveText(CLUSTERS.map(cellOf), {
      useInnerText: true,
    });
  }
  await expect(matrixRow(page, `Total of ${SERVICES.length} services`).getByRole("cell")).toHaveText(
    CLUSTERS.map(truth.total),
    { useInnerText: true },
  );
}

async function expectServicePages(page, server, truth) {
  const exactly = (text) => new RegExp(`(^|\\n)${text}(\\n|$)`);
  for (const service of SERVICES) {
    await openService(page, server, { namespace: NAMESPACE, name: service.name });
    for (const cluster of service.consumers)
      await expect.poll(() => consumer(page, cluster).innerText()).toMatch(exactly(truth.asConsumer(service, cluster)));
    for (const cluster of Object.keys(service.pods))
      await expect
        .poll(() => page.getByRole("group", { name: `Provider ${cluster}` }).innerText())
        .toMatch(exactly(truth.asProvider(service, cluster)));
  }
}

/** Each of the texts can be seen on a phone, and nothing has to be scrolled sideways. */
async function expectOnPhone(page, texts) {
  const desktop = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 3000 });
  for (const text of texts) await expect(text.filter({ visible: true }).first()).toBeInViewport({ ratio: 1 });
  const scroller = page.getByRole("table").last().locator("..");
  expect(await scroller.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await page.setViewportSize(desktop);
}

const setReady = (lab, cluster, status) =>
  lab.hub.patch("Cluster", undefined, cluster, {
    status: { conditions: [{ type: "Ready", status, lastTransitionTime: new Date().toISOString() }] },
  });

test("the Matrix and the service pages count what the apiservers hold, before, while and after a member is paused", async ({
  page,
  context,
  lab,
  server,
}) => {
  const apps = [];
  for (const service of SERVICES) apps.push(await stage(lab, service));
  const [catalog, cart] = apps;
  // The Matrix stays open throughout, so it has to follow each change by itself.
  await openMatrix(page, server);
  const other = await context.newPage();
  const heading = page.getByRole("columnheader", { name: US });
  async function expectEverywhere(truth) {
    await expectMatrix(page, truth);
    await expectServicePages(other, server, truth);
  }

  const before = await readSlices(lab, CLUSTERS);
  await expectEverywhere(truthOf(before));
  await expect(heading).toHaveText(US);
  const heightOf = async (name) => (await matrixRow(page, name).boundingBox()).height;
  expect(await heightOf("/ storefront")).toBeGreaterThanOrEqual(Math.floor(await heightOf("/ cart")));

  lab.processes.signal(US, "SIGSTOP");
  try {
    await Promise.all([catalog.scale(EU, 2), cart.scale(EU, 3)]);
    await expect(heading).toContainText(/Cannot be read.*Last read \d+ s ago/);
    const truth = truthOf({ ...before, ...(await readSlices(lab, [AP, EU])) }, US);
    await expectEverywhere(truth);

    await setReady(lab, US, "False");
    await expect(heading).toContainText(/Not ready, cannot be read.*Turned not ready \d+ s ago.*Last read/);
    const inAp = truth.asConsumer(SERVICES[0], AP);
    await expectOnPhone(page, [
      page.getByText("Not ready, cannot be read"),
      matrixRow(page, "/ catalog").getByText(inAp),
    ]);
    await other.goto(server.origin);
    const listed = other.getByRole("table", { name: "Services" }).getByRole("row", { name: "/ invoices" });
    await expectOnPhone(other, [listed.getByText(truth.asConsumer(SERVICES[2], AP)), listed.getByTitle(US)]);
  } finally {
    lab.processes.signal(US, "SIGCONT");
  }

  await setReady(lab, US, "True");
  await expectMatrix(page, truthOf(await readSlices(lab, CLUSTERS)));
  await Promise.all([catalog.carry(), cart.carry()]);
  await expectEverywhere(truthOf(await readSlices(lab, CLUSTERS)));
  await expect(heading).toHaveText(US);
});
