import { expect, test } from "vitest";
import { DeclaredApp } from "@/lab/declared-app";
import { CONTROL_PLANE } from "@/lab/lab";
import { freePorts } from "@/lab/processes/ports";
import { AP, EU, US, useLab } from "../support/lab";
import { PATIENT, startAlertmanager, startPrometheus } from "../support/monitoring";

const lab = useLab({ reacting: { leaseSeconds: 6 } });

test("each outage of a part of Karmada is one notification, and so is a fault of one service's own", async () => {
  const apps = [];
  for (const [name, provider] of Object.entries({ cart: EU, mail: EU, maps: AP })) {
    const app = await DeclaredApp.deploy(lab, { namespace: "shop", name, pods: { [provider]: 1 }, serviceIn: [] });
    apps.push(await app.share({ providers: [provider], consumers: [US] }));
  }
  const [port] = await freePorts(1);
  const server = await lab.serve("--member", `${AP}=${AP}`, "--grace", "1s", "--metrics-port", `${port}`);
  const page = async () => (await server.get("/problems")).json();
  await expect.poll(page).toMatchObject({ total: 0, loading: false });
  const alertmanager = await startAlertmanager(lab.processes);
  const { posts } = alertmanager;
  const { query } = await startPrometheus(lab.processes, [port], alertmanager);

  async function expectOne(alertname, key, fail, mend = () => lab.fleet.startAll()) {
    await fail();
    await expect.poll(() => posts, PATIENT).not.toEqual([]);
    await mend();
    await expect.poll(() => query("ALERTS"), PATIENT).toEqual([]);
    await expect.poll(() => posts.at(-1).title, PATIENT).toMatch(/^Resolved: /);
    const same = {
      title_link: `${server.origin}/?problem=${encodeURIComponent(key)}`,
      footer: expect.stringContaining(alertname),
    };
    expect(posts.splice(0)).toMatchObject([same, same]);
  }

  await expectOne("KarmadaComponentDown", "controller-manager", async () => {
    lab.fleet.stop("controllers");
    // The rules' clock is faster than the Lease's, so the services may suffer only once that has lapsed.
    await expect.poll(page).toMatchObject({ total: 1 });
    for (const app of apps) await app.restart(EU);
  });
  await expectOne("KarmadaComponentImpaired", "scheduler", () => lab.fleet.stop("scheduler"));
  await expectOne("KarmadaMemberDown", `cluster ${AP}`, () => lab.fleet.stop("agent", { cluster: AP }));
  await expectOne(
    "MultiClusterServiceBroken",
    `slice-missing shop/cart/MultiClusterService ${US}`,
    () => apps[0].deleteCopies(US),
    () => apps[0].restart(EU),
  );
  await expectOne(
    "KarmadaComponentDown",
    "aggregated-apiserver",
    () => lab.proxy.runAggregatedApiserver(false),
    () => lab.proxy.runAggregatedApiserver(true),
  );
  await expectOne(
    "KarmadaComponentDown",
    "apiserver",
    () => lab.stopApiserver(CONTROL_PLANE),
    () => lab.startApiserver(CONTROL_PLANE),
  );
});
